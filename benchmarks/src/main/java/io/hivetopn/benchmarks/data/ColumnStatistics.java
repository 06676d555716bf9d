package io.hivetopn.benchmarks.data;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** What {@code ANALYZE TABLE} would store. DuckDB computes it in seconds, and Hive in minutes. */
public final class ColumnStatistics {
  private ColumnStatistics() {}

  /** Statements that give them to a table of Hive's without partitions. */
  public static List<String> setInHive(Dataset dataset, String table) {
    List<String> statements = new ArrayList<>();
    String update = "ALTER TABLE " + table + " UPDATE STATISTICS ";
    statements.add(update + "SET ('numRows' = '" + dataset.size() + "')");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      for (Column column : dataset.table().columns()) {
        statements.add(
            update + "FOR COLUMN " + column.name() + " SET " + of(column, dataset, statement));
      }
    } catch (SQLException e) {
      throw new IllegalStateException("Cannot read " + dataset.folder() + ": " + e.getMessage(), e);
    }
    return statements;
  }

  private static String of(Column column, Dataset dataset, Statement duckDb) throws SQLException {
    String range =
        column.type().equals("string")
            ? "avg(strlen(x)) AS avgColLen, max(strlen(x)) AS maxColLen"
            : "min(x) AS lowValue, max(x) AS highValue";
    String query =
        "SELECT approx_count_distinct(x) AS numDVs, count(*) - count(x) AS numNulls, %s FROM (SELECT %s AS x FROM %s)"
            .formatted(range, column.name(), dataset.inDuckDb());
    try (ResultSet row = duckDb.executeQuery(query)) {
      row.next();
      List<String> pairs = new ArrayList<>();
      for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
        pairs.add("'%s' = '%s'".formatted(row.getMetaData().getColumnLabel(i), row.getString(i)));
      }
      return "(" + String.join(", ", pairs) + ")";
    }
  }
}
