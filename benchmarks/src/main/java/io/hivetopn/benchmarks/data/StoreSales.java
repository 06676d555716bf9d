package io.hivetopn.benchmarks.data;

import static io.trino.tpcds.Table.STORE_SALES;
import static java.util.stream.Collectors.joining;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** Rows of {@code store_sales} from the TPC-DS generator. */
final class StoreSales {
  /** The generator counts tickets, which have this many rows on average. */
  private static final int ROWS_PER_TICKET = 12;

  private static final double ROWS_AT_SCALE_ONE = 2_880_000;

  private StoreSales() {}

  /** Loads a range of the smallest scale that has about this many rows, and returns its name. */
  static String load(Connection duckDb, long size, long from, long to) throws SQLException {
    List<String> columns = Table.STORE_SALES.columnNames();
    try (Statement statement = duckDb.createStatement()) {
      statement.execute(
          columns.stream()
              .map(column -> column + " string")
              .collect(joining(",", "CREATE TABLE sales (", ")")));
    }
    int[] positions =
        columns.stream().mapToInt(column -> STORE_SALES.getColumn(column).getPosition()).toArray();
    Session session =
        Session.getDefaultSession()
            .withScale(Math.ceil(size / ROWS_AT_SCALE_ONE))
            .withTable(STORE_SALES);
    try (DuckDBAppender sales = duckDb.unwrap(DuckDBConnection.class).createAppender("sales")) {
      for (List<List<String>> saleAndReturn :
          new Results(STORE_SALES, from / ROWS_PER_TICKET + 1, to / ROWS_PER_TICKET, session)) {
        sales.beginRow();
        for (int position : positions) {
          sales.append(saleAndReturn.get(0).get(position));
        }
        sales.endRow();
      }
    }
    return "sales";
  }
}
