package io.hivetopn.qtests.differential;

import static java.util.Arrays.asList;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Generates what stands below a limit or a window: scans, filters, joins, unions and groups. */
final class Relations {

  static final String FOREIGN_KEY = "t.part = j.id";

  private static final String SMALL = Layout.SMALL.tableName();
  private static final Column ID = new Column("t.id", Type.INT);

  private static final List<Column> COMPUTED =
      Arrays.asList(
          new Column("t.id % 7", Type.INT),
          new Column("t.id % 200", Type.INT),
          new Column("macro_bucket(t.id)", Type.INT),
          new Column("coalesce(t.c_int, 0)", Type.INT),
          new Column("CAST(t.c_smallint AS bigint) * -3", Type.BIGINT),
          new Column("substr(t.c_string, 1, 2)", Type.STRING),
          new Column("t.c_url || '/'", Type.STRING),
          new Column("t.c_date IS NULL", Type.BOOLEAN),
          new Column("'constant'", Type.STRING),
          new Column("named_struct('a', t.id % 3, 'b', t.id % 10)", Type.STRING));

  private Relations() {}

  private static List<Column> columns() {
    List<Column> columns = new ArrayList<>(COMPUTED);
    for (Column stored : Table.COLUMNS) {
      Column column = new Column("t." + stored.sql, stored.type);
      columns.addAll(Collections.nCopies(stored.type == Type.ODD_DOUBLE ? 1 : 3, column));
    }
    columns.addAll(Collections.nCopies(3, ID));
    columns.addAll(Collections.nCopies(2, new Column("t.part", Type.INT)));

    return columns;
  }

  static Relation oneTable(Choices choices) {
    String where = choices.chance("where", 35) ? " WHERE " + condition(choices) : "";
    return new Relation(table(choices) + " t" + where, columns(), ID, Collections.emptyList());
  }

  static Relation rows(Choices choices) {
    List<Column> columns = columns();
    String from = table(choices) + " t";
    if (choices.chance("union", 10)) {
      from =
          String.format(
              "(SELECT %s FROM %s UNION ALL SELECT %1$s FROM %s WHERE id %% 3 > 0) t",
              Table.COLUMNS.stream().map(c -> c.sql).collect(joining(", ", "id, part, ", "")),
              table(choices),
              table(choices.in("other")));
    }
    if (choices.chance("shuffled", 10)) {
      String key = choices.oneOf("shuffle key", "id % 7", "id", "part", "c_int");
      String clause = choices.oneOf("shuffle", "CLUSTER BY ", "DISTRIBUTE BY ");
      from = "(SELECT * FROM " + from + " " + clause + key + ") t";
      // Hive merges shuffles whose keys start alike.
      columns.addAll(Collections.nCopies(30, new Column("t." + key, Type.INT)));
    }
    if (choices.chance("lateral view of a join", 4)) {
      from =
          String.format(
              "(SELECT t.*, j.id AS partner FROM %s %s JOIN %s j ON %s) t LATERAL VIEW explode(array(t.partner %% 3, -1)) v AS element",
              from,
              choices.oneOf("join kind", "INNER", "LEFT", "RIGHT"),
              SMALL,
              choices.oneOf(
                  "on", "t.part = j.id", "t.c_int = j.id", "t.part = j.id AND t.id > j.id * 40"));
      columns.addAll(Collections.nCopies(30, new Column("v.element", Type.INT)));
    } else if (choices.chance("lateral view", 7)) {
      String outer = choices.oneOf("elements", "t.c_int, 1", "t.id % 5", "t.part, t.c_int, -t.id");
      from += " LATERAL VIEW explode(array(" + outer + ")) v AS element";
      columns.addAll(Collections.nCopies(8, new Column("v.element", Type.INT)));
    } else if (choices.chance("join", 25)) {
      String kind =
          choices.oneOf(
              "join kind", "LEFT", "LEFT", "LEFT", "INNER", "INNER", "RIGHT", "RIGHT", "FULL");
      String on = choices.oneOf("on", "t.id = j.id", "t.id % 400 = j.id % 200", "t.c_int = j.id");
      from =
          choices.chance("small table first", kind.equals("RIGHT") ? 80 : 10)
              ? String.format("%s j %s JOIN %s ON %s", SMALL, kind, from, on)
              : String.format("%s %s JOIN %s j ON %s", from, kind, SMALL, on);
      columns.addAll(Collections.nCopies(6, new Column("j.id", Type.INT)));
      columns.addAll(Collections.nCopies(6, new Column("j.c_string", Type.STRING)));
    }
    if (choices.chance("where", 45)) {
      from += " WHERE " + condition(choices);
    }
    return new Relation(from, columns, ID, Collections.emptyList());
  }

  /** Its first column is a declared foreign key, on which it is joined. */
  static Relation foreignKey() {
    List<Column> columns =
        asList(
            new Column("t.part", Type.INT),
            new Column("t.c_int", Type.INT),
            new Column("j.c_string", Type.STRING));
    String from = String.format("%s t JOIN %1$s j ON %s", Layout.ORC.tableName(), FOREIGN_KEY);
    return new Relation(from, columns, ID, Collections.emptyList());
  }

  /** Stored columns as they stand, by whose statistics a scan can skip. */
  static Relation clustered(Choices choices) {
    List<Column> columns = new ArrayList<>();
    Table.COLUMNS.forEach(stored -> columns.add(new Column("t." + stored.sql, stored.type)));
    columns.addAll(Collections.nCopies(2, ID));
    columns.addAll(Collections.nCopies(3, new Column("t.part", Type.INT)));
    Layout layout =
        choices.oneOf(
            "table",
            Layout.CLUSTERED_ORC,
            Layout.CLUSTERED_ORC,
            Layout.CLUSTERED_PARQUET,
            Layout.CLUSTERED_PARQUET,
            Layout.TRANSACTIONAL);
    String where =
        choices.oneOf("where", "", "", "", "", " WHERE t.id % 10 = 3", " WHERE t.c_int < 400");
    return new Relation(layout.tableName() + " t" + where, columns, ID, Collections.emptyList());
  }

  /** Most of its keys are unique, or nearly, so that there is little to drop. */
  static Relation large() {
    List<Column> columns = new ArrayList<>(Collections.nCopies(2, ID));
    columns.add(new Column("t.id % 140000", Type.INT));
    columns.add(new Column("CASE WHEN t.id % 9 > 0 THEN t.id END", Type.INT));
    Table.FIRST_COLUMNS.forEach(stored -> columns.add(new Column("t." + stored.sql, stored.type)));
    return new Relation(Layout.LARGE.tableName() + " t", columns, ID, Collections.emptyList());
  }

  static Relation groups(Choices choices) {
    Relation rows = rows(choices);
    List<Column> keys = groupKeys(choices, rows);
    String list = keys.stream().map(key -> key.sql).collect(joining(", "));
    String sets = keys.stream().map(key -> "(" + key.sql + ")").collect(joining(", "));
    String grouping =
        choices.chance("grouping sets", 30)
            ? choices.oneOf(
                "sets",
                "ROLLUP (" + list + ")",
                "CUBE (" + list + ")",
                list + " GROUPING SETS (" + sets + ")",
                list + " GROUPING SETS ((" + list + "), ())")
            : list;
    String from = rows.from + "\nGROUP BY " + grouping;
    if (choices.chance("having", 12)) {
      from += " HAVING " + choices.oneOf("having what", "count(*) > 1", "max(t.id) % 3 > 0");
    }
    List<Column> columns = new ArrayList<>(keys);
    columns.add(new Column("count(*)", Type.BIGINT));
    columns.add(new Column("sum(t.c_smallint)", Type.BIGINT));
    columns.add(new Column("max(t.c_string)", Type.STRING));
    if (choices.chance("distinct", 25)) {
      columns.addAll(
          Collections.nCopies(4, new Column("count(DISTINCT t.c_tinyint)", Type.BIGINT)));
    }
    return new Relation(from, columns, new Column("min(t.id)", Type.INT), keys);
  }

  static List<Column> groupKeys(Choices choices, Relation rows) {
    List<Column> keys =
        choices.some("group key", choices.oneOf("group keys", 1, 2, 2), rows.columns);
    // DuckDB does not group by a literal.
    keys.removeIf(key -> key.sql.startsWith("'"));
    if (keys.isEmpty()) {
      keys.add(ID);
    }
    return keys;
  }

  private static String table(Choices choices) {
    return choices
        .oneOf(
            "table",
            Layout.ORC,
            Layout.ORC,
            Layout.ORC,
            Layout.PARTITIONED,
            Layout.PARTITIONED,
            Layout.EVOLVED,
            Layout.EVOLVED,
            Layout.TRANSACTIONAL,
            Layout.PARQUET,
            Layout.CLUSTERED_ORC,
            Layout.CLUSTERED_PARQUET,
            Layout.TEXT,
            Layout.SMALL)
        .tableName();
  }

  /** Most become search arguments, by which ORC skips row groups. */
  private static String condition(Choices choices) {
    int id = choices.below("from id", 2500);
    return choices.oneOf(
        "condition",
        "t.id >= " + id,
        "t.id BETWEEN " + id + " AND " + (id + 3200),
        "(t.id < " + id / 4 + " OR t.id > " + (id + 2000) + ")",
        "t.c_int IS NOT NULL",
        "t.c_int > 0",
        "t.c_string >= '3'",
        "t.c_decimal < 30",
        "t.c_double > -3",
        "t.c_boolean",
        "t.c_timestamp IS NULL",
        "t.part <> 1",
        "t.id % 3 <> 0",
        "macro_bucket(t.id) < 9",
        "macro_lucky(t.id)",
        "t.id % 50 = 0");
  }
}
