package io.hivetopn.qtests.differential;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The statements that make one table. Each engine computes the rows from their ids, so loading is
 * quick, and a script stays short however many rows its fault needs.
 */
final class Table {
  /** Beside these, a table has a unique {@code id} and the number of the row's {@code part}. */
  static final List<Column> COLUMNS =
      Arrays.asList(
          new Column("c_int", Type.INT),
          new Column("c_string", Type.STRING),
          new Column("c_bigint", Type.BIGINT),
          new Column("c_double", Type.DOUBLE),
          new Column("c_decimal", Type.DECIMAL),
          new Column("c_timestamp", Type.TIMESTAMP),
          new Column("c_boolean", Type.BOOLEAN),
          new Column("c_char", Type.CHAR),
          new Column("c_url", Type.PREFIXED_STRING),
          new Column("c_tinyint", Type.TINYINT),
          new Column("c_smallint", Type.SMALLINT),
          new Column("c_float", Type.FLOAT),
          new Column("c_odd", Type.ODD_DOUBLE),
          new Column("c_wide", Type.WIDE_DECIMAL),
          new Column("c_varchar", Type.VARCHAR),
          new Column("c_binary", Type.BINARY),
          new Column("c_date", Type.DATE));

  /** Those of the large table. */
  static final List<Column> FIRST_COLUMNS = COLUMNS.subList(0, 2);

  final Layout layout;
  final String compression;
  private final Choices choices;
  private final List<Column> columns;
  private final int parts;
  private final boolean isPartitioned;

  /** The ids run from 0 to before this. */
  private final int rows;

  Table(Layout layout, Choices choices, List<Column> columns) {
    this.layout = layout;
    this.choices = choices;
    this.columns = columns;
    int halvings = 0;
    while (halvings < 10 && !choices.chance("unhalved" + halvings, 100)) {
      halvings++;
    }
    rows = Math.max(2, layout.rows >> halvings);
    int fewestParts = layout == Layout.EVOLVED ? 2 : 1;
    parts =
        layout == Layout.SMALL || layout == Layout.LARGE
            ? 1
            : layout.isClustered()
                ? choices.oneOf("parts", 1, 3, 4, 5)
                : choices.oneOf("parts", fewestParts, 2, 2, 3);
    isPartitioned =
        layout == Layout.PARTITIONED || (layout.isClustered() && choices.chance("partitioned", 50));
    compression =
        layout.format.equals("PARQUET")
            ? choices.oneOf("compression", "UNCOMPRESSED", "SNAPPY", "GZIP")
            : choices.oneOf("compression", "ZLIB", "NONE", "NONE", "SNAPPY", "LZ4");
  }

  List<String> hiveStatements() {
    String name = layout.tableName();
    List<Column> late = columns.stream().filter(this::isAddedLate).collect(toList());
    List<Column> stored = new ArrayList<>(columns);
    stored.removeAll(late);

    List<String> statements = new ArrayList<>();
    statements.add("DROP TABLE IF EXISTS " + name);
    statements.add(
        String.format(
            "CREATE TABLE %s (id int%s%s)%s STORED AS %s TBLPROPERTIES (%s)",
            name,
            isPartitioned ? "" : ", part int",
            declarations(stored) + (layout == Layout.ORC ? constraints(name) : ""),
            isPartitioned ? " PARTITIONED BY (part int)" : "",
            layout.format,
            properties()));
    for (int part = 0; part < parts; part++) {
      if (part == 1 && !late.isEmpty()) {
        statements.add(
            "ALTER TABLE " + name + " ADD COLUMNS (" + declarations(late).substring(2) + ")");
        stored.addAll(late);
      }
      String ids =
          String.format(
              "(SELECT CAST(i + %s AS bigint) AS id"
                  + " FROM (SELECT posexplode(split(space(%s), ' ')) AS (i, blank)) blanks) ids",
              firstId(part), firstId(part + 1) - firstId(part) - 1);
      statements.add(
          String.format(
              "INSERT INTO %s%s\nSELECT id%s%s",
              name,
              isPartitioned ? " PARTITION (part = " + part + ")" : "",
              isPartitioned ? "" : ", " + part,
              valuesFrom(ids, stored, Engine.HIVE)));
    }
    if (layout == Layout.TRANSACTIONAL) {
      statements.add(delete());
    }
    return statements;
  }

  List<String> duckDbStatements() {
    String name = layout.tableName();
    List<String> statements = new ArrayList<>();
    statements.add(
        String.format(
            "CREATE OR REPLACE TABLE %s AS SELECT id, 0 AS part%s",
            name, valuesFrom("range(" + rows + ") ids (id)", columns, Engine.DUCKDB)));
    for (int part = 1; part < parts; part++) {
      statements.add("UPDATE " + name + " SET part = " + part + " WHERE id >= " + firstId(part));
    }
    for (Column column : columns) {
      if (isAddedLate(column)) {
        statements.add("UPDATE " + name + " SET " + column.sql + " = NULL WHERE part = 0");
      }
    }
    if (layout == Layout.TRANSACTIONAL) {
      statements.add(delete());
    }
    return statements;
  }

  private String valuesFrom(String ids, List<Column> wanted, Engine engine) {
    StringBuilder values = new StringBuilder();
    StringBuilder numbers = new StringBuilder();
    for (Column column : wanted) {
      Choices own = choices.in(column.sql);
      values.append(",\n  ").append(ColumnValues.value(own, column, engine));
      values.append(" AS ").append(column.sql);
      numbers.append(",\n  ").append(ColumnValues.number(own, layout));
      numbers.append(" AS ").append(column.sql);
    }
    return values + "\nFROM (SELECT id" + numbers + "\nFROM " + ids + ") numbers";
  }

  private String properties() {
    // The smallest row groups that ORC allows, and buffers that a skip has to cross. With buffers
    // of 4 kB the jar skips rows, but no row group.
    return String.format(
        "'orc.row.index.stride' = '1000', 'orc.compress.size' = '%s', 'orc.stripe.row.count' = '%s',"
            + " 'orc.rows.between.memory.checks' = '1000', '%s' = '%s', 'transactional' = '%s'",
        layout.isClustered() ? 8192 : choices.oneOf("buffer", 4096, 8192),
        choices.oneOf("stripe", 1_000_000, 1000, 3000),
        layout.format.equals("PARQUET") ? "parquet.compression" : "orc.compress",
        compression,
        layout == Layout.TRANSACTIONAL);
  }

  /** Each part's number is some row's id. */
  private static String constraints(String name) {
    return ", PRIMARY KEY (id) DISABLE NOVALIDATE RELY, FOREIGN KEY (part) REFERENCES "
        + name
        + " (id) DISABLE NOVALIDATE RELY";
  }

  private String delete() {
    return "DELETE FROM " + layout.tableName() + " WHERE id % 7 = 1 OR id BETWEEN 900 AND 1150";
  }

  private boolean isAddedLate(Column column) {
    return layout == Layout.EVOLVED && COLUMNS.indexOf(column) % 2 == 1;
  }

  private int firstId(int part) {
    return rows * part / parts;
  }

  private static String declarations(List<Column> columns) {
    return columns.stream().map(c -> ", " + c.sql + " " + c.type.name).collect(joining());
  }
}
