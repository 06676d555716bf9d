package io.hivetopn.benchmarks.query;

import io.hivetopn.benchmarks.data.Dataset;
import io.hivetopn.client.Result;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** DuckDB on one thread, over the Parquet files. */
final class DuckDbEngine implements Engine {
  /** A new database each time, since one that stays open keeps the files in its own cache. */
  @Override
  public Result run(Query query, Input input, Dataset dataset) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("SET threads = 1");
      long start = System.nanoTime();
      try (ResultSet answer = statement.executeQuery(query.on(dataset.inDuckDb()))) {
        List<List<@Nullable String>> rows = fetch(answer);
        return new Result(List.of(), rows, Duration.ofNanos(System.nanoTime() - start), Map.of());
      }
    }
  }

  private static List<List<@Nullable String>> fetch(ResultSet answer) throws SQLException {
    int columns = answer.getMetaData().getColumnCount();
    List<List<@Nullable String>> rows = new ArrayList<>();
    while (answer.next()) {
      List<@Nullable String> row = new ArrayList<>();
      for (int column = 1; column <= columns; column++) {
        row.add(answer.getString(column));
      }
      rows.add(row);
    }
    return rows;
  }
}
