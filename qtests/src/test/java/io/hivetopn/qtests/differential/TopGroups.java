package io.hivetopn.qtests.differential;

import static java.util.Arrays.asList;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import io.hivetopn.qtests.differential.Query.Role;
import java.util.ArrayList;
import java.util.List;

/** The first groups by an aggregate, with other aggregates beside it. */
final class TopGroups {
  private static final ImmutableList<Column> SKEWED =
      ImmutableList.of(
          // Zipf's law.
          new Column("CAST(floor(3000 / (1 + t.id * 7919 % 3001)) AS int)", Type.INT),
          new Column("'page ' || CAST(floor(900 / (1 + t.id * 31 % 997)) AS int)", Type.STRING),
          // The winner, -1, is second in each file.
          new Column(
              "CASE WHEN t.id % 10 = 0 THEN -1 WHEN t.id % 20 < 4 THEN -2 - t.part ELSE t.id END",
              Type.INT),
          // So many heavy keys that, under a small budget, some share a bucket.
          new Column("CASE WHEN t.id % 4 > 0 THEN t.id % 37 ELSE t.id END", Type.INT));

  /** Sums of these are exact in any order, and do not overflow. */
  private static final ImmutableList<Column> SUMS =
      ImmutableList.of(
          new Column("sum(t.id)", Type.BIGINT),
          new Column("sum(t.c_int)", Type.BIGINT),
          new Column("sum(t.c_smallint)", Type.BIGINT),
          new Column("sum(t.id % 9 - 3)", Type.BIGINT),
          new Column("sum(t.c_decimal)", Type.DECIMAL),
          new Column("sum(CAST(t.c_tinyint AS double) / 4)", Type.DOUBLE));

  private final Choices choices;
  private final Relation rows;

  /** Without NaN, under which a vectorized {@code max} depends on the order of the rows. */
  private final List<Column> values;

  private final SelectList select = new SelectList();

  private TopGroups(Choices choices) {
    this.choices = choices;
    rows =
        choices.chance("anything below", 15)
            ? Relations.rows(choices.in("below"))
            : Relations.oneTable(choices.in("below"));
    values = new ArrayList<>(rows.columns);
    values.removeIf(column -> column.type == Type.ODD_DOUBLE || column.sql.contains("struct"));
  }

  static Query generate(Choices choices) {
    return new TopGroups(choices).query();
  }

  private Query query() {
    List<Column> keys = choices.some("skewed key", choices.oneOf("skewed keys", 1, 1, 0), SKEWED);
    if (keys.isEmpty() || choices.chance("more keys", 25)) {
      keys.addAll(Relations.groupKeys(choices, rows));
    }
    Column aggregate = aggregate();
    String direction =
        (aggregate.sql.startsWith("min") != choices.chance("wrong direction", 5) ? " ASC" : " DESC")
            + choices.oneOf("nulls", " NULLS LAST", " NULLS LAST", " NULLS FIRST");
    String order = select.add(aggregate, Role.KEY) + direction;
    boolean isRank = choices.chance("rank", 20);
    boolean breaksTies = !isRank && choices.chance("further keys", 50);
    for (Column key : keys) {
      String name = select.add(key, breaksTies ? Role.KEY : Role.PAYLOAD);
      order += breaksTies ? ", " + name + " ASC NULLS LAST" : "";
    }
    choices
        .some("beside", choices.oneOf("others", 0, 1, 2, 3), others())
        .forEach(other -> select.add(other, Role.PAYLOAD));
    if (isRank) {
      String rank = "rank() OVER (ORDER BY " + aggregate.sql + direction + ")";
      order = select.add(new Column(rank, Type.INT), Role.PLACE);
    }
    Query uncut = select.from(rows);
    String groups =
        uncut.sql + keys.stream().map(key -> key.sql).collect(joining(", ", "\nGROUP BY ", ""));
    int k = choices.oneOf("k", 1, 1, 2, 3, 3, 5, 10, 40, 300);
    String sql =
        isRank
            ? "SELECT * FROM (" + groups + ") ranked WHERE " + order + " <= " + k
            : groups
                + "\nORDER BY "
                + order
                + " LIMIT "
                + k
                + choices.oneOf("offset", "", "", " OFFSET 2");
    return new Query(sql, groups, uncut.outputs, !isRank);
  }

  private Column aggregate() {
    Column value = value("value");
    if (choices.chance("distinct", 15)) {
      return new Column(
          "count(DISTINCT "
              + choices.oneOf("counted", value.sql, "t.id", "t.c_int", "t.id % 40")
              + ")",
          Type.BIGINT);
    }
    return choices.oneOf(
        "aggregate",
        new Column("count(*)", Type.BIGINT),
        new Column("count(" + value.sql + ")", Type.BIGINT),
        SUMS.get(choices.below("sum", SUMS.size())),
        SUMS.get(choices.below("other sum", SUMS.size())),
        new Column("max(" + value.sql + ")", value.type),
        new Column("min(" + value.sql + ")", value.type));
  }

  /** A value that is its own key leaves nothing to a tie. */
  private List<Column> others() {
    Column best = value("best");
    return asList(
        new Column("count(*)", Type.BIGINT),
        new Column("min(t.id)", Type.INT),
        new Column("sum(t.c_tinyint)", Type.BIGINT),
        new Column("count(DISTINCT t.c_tinyint)", Type.BIGINT),
        new Column("max_by(t.part, t.id)", Type.INT),
        new Column("max_by(" + best.sql + ", " + best.sql + ")", best.type));
  }

  private Column value(String name) {
    return values.get(choices.below(name, values.size()));
  }
}
