package io.hivetopn.scan;

import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** What the planner tells a table scan. It travels in the job properties of that scan alone. */
public final class ScanSpec {
  private static final String TOKEN = "hivetopn.scan.token";
  private static final String KEY_COLUMNS = "hivetopn.scan.key.columns";
  private static final String ORDER_COLUMNS = "hivetopn.scan.order.columns";
  private static final String ALL_ROWS_ARRIVE = "hivetopn.scan.all.rows.arrive";
  private static final String LIMIT = "hivetopn.scan.limit";
  private static final String DESCENDING = "hivetopn.scan.descending";

  final String token;
  final String[] keyColumns;
  final int orderColumns;
  final boolean allRowsArrive;
  final int limit;
  final boolean descending;

  /**
   * @param token names the sink
   * @param keyColumns the stored columns that the cutoffs read, each a plain identifier
   * @param orderColumns how many of the sink's order columns, from the first, the reader has
   * @param allRowsArrive whether no filter stands between the reader and the sink
   * @param limit a number of rows of one file, best by the first key column, that rule out all
   *     worse rows; or 0 if no number does
   * @param descending whether the first order column is
   */
  public ScanSpec(
      String token,
      String[] keyColumns,
      int orderColumns,
      boolean allRowsArrive,
      int limit,
      boolean descending) {
    this.token = token;
    this.keyColumns = keyColumns;
    this.orderColumns = orderColumns;
    this.allRowsArrive = allRowsArrive;
    this.limit = limit;
    this.descending = descending;
  }

  static @Nullable ScanSpec read(Configuration job) {
    String token = job.get(TOKEN);
    return token == null
        ? null
        : new ScanSpec(
            token,
            job.getStrings(KEY_COLUMNS),
            job.getInt(ORDER_COLUMNS, 0),
            job.getBoolean(ALL_ROWS_ARRIVE, false),
            job.getInt(LIMIT, 0),
            job.getBoolean(DESCENDING, false));
  }

  public String token() {
    return token;
  }

  public Map<String, String> toProperties() {
    Map<String, String> properties = new HashMap<>();
    properties.put(TOKEN, token);
    properties.put(KEY_COLUMNS, String.join(",", keyColumns));
    properties.put(ORDER_COLUMNS, Integer.toString(orderColumns));
    properties.put(ALL_ROWS_ARRIVE, Boolean.toString(allRowsArrive));
    properties.put(LIMIT, Integer.toString(limit));
    properties.put(DESCENDING, Boolean.toString(descending));
    return properties;
  }
}
