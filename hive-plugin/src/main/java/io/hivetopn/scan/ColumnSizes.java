package io.hivetopn.scan;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * The bytes that a file spends on each column that it would keep in a dictionary if it had few
 * values.
 */
public final class ColumnSizes {
  public final long rows;
  private final Map<String, Long> bytes = new HashMap<>();

  public ColumnSizes(long rows) {
    this.rows = rows;
  }

  public void add(String column, long more) {
    bytes.merge(column.toLowerCase(Locale.ROOT), more, Long::sum);
  }

  /** Zero for any other column. */
  public long bytesOf(String column) {
    return bytes.getOrDefault(column, 0L);
  }
}
