package io.hivetopn.qtests.differential;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The independent engine, in memory. */
final class DuckDb implements AutoCloseable {
  private final Connection connection;

  DuckDb() throws SQLException {
    connection = DriverManager.getConnection("jdbc:duckdb:");
    execute("SET threads = 1");
    // The oracle should not depend on anyone's Top-N.
    execute("SET disabled_optimizers = 'top_n,late_materialization'");
    // Hive's text of a struct, which sorts as the struct does while each field has one digit.
    execute(
        "CREATE MACRO named_struct(a, x, b, y) AS"
            + " concat('{\"', a, '\":', ifnull(x::string, 'null'), ',\"', b, '\":', ifnull(y::string, 'null'), '}')");
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /**
   * Under a limit, Hive's {@code SORT BY} ends in one reducer, and so keeps the same rows. A
   * subquery's shuffle changes no row.
   */
  List<List<@Nullable String>> query(String sql) throws SQLException {
    String standard =
        sql.replace("SORT BY", "ORDER BY")
            .replaceAll("GROUP BY .* GROUPING SETS", "GROUP BY GROUPING SETS")
            .replaceAll("(CLUSTER|DISTRIBUTE) BY [^)]*", "")
            .replaceAll(
                "LATERAL VIEW explode\\(array\\(([^)]*)\\)\\) v AS element",
                "CROSS JOIN unnest([$1]) v (element)");
    String asText = "SELECT CAST(COLUMNS(*) AS string) FROM (" + standard + ")";
    List<List<@Nullable String>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(asText)) {
      int width = result.getMetaData().getColumnCount();
      while (result.next()) {
        List<@Nullable String> row = new ArrayList<>();
        for (int i = 1; i <= width; i++) {
          row.add(result.getString(i));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
