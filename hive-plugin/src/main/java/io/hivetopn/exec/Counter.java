package io.hivetopn.exec;

import java.util.Map;
import org.apache.hadoop.io.LongWritable;

/**
 * The counters, as users see them. Hive ends its own names in the vertex, as in {@code _Map_1}.
 * Ours do not, because Tez fails a query that has over 120 names, and keeps each vertex's values
 * apart anyway.
 */
enum Counter {
  TOPN_ROWS_SEEN,
  TOPN_ROWS_EXCLUDED,
  TOPN_ROWS_SENT,
  TOPN_FLUSHES,
  TOPN_PARTITIONS_FORGOTTEN,
  TOPN_ROWS_BYPASSED,
  TOPN_SCAN_ROWS_SKIPPED,
  TOPN_FILTER_ROWS_DROPPED,
  TOPN_FILTER_ROWS_AGGREGATED,
  TOPN_FIRST_PASS_ROWS;

  /** Tez and MapReduce read an operator's counters from this map. */
  void report(long value, Map<String, LongWritable> counters) {
    counters.put(name(), new LongWritable(value));
  }
}
