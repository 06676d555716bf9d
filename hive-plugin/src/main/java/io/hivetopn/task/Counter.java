package io.hivetopn.task;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapred.Reporter;

/**
 * The counters, as users see them. Hive ends its own names in the vertex, as in {@code _Map_1}.
 * Ours do not, because Tez fails a query that has over 120 names, and keeps each vertex's values
 * apart anyway.
 */
public enum Counter {
  TOPN_ROWS_SEEN,
  TOPN_ROWS_EXCLUDED,
  TOPN_ROWS_SENT,
  TOPN_FLUSHES,
  TOPN_PARTITIONS_FORGOTTEN,
  TOPN_ROWS_BYPASSED,
  TOPN_SCAN_PARTITIONS_SKIPPED,
  TOPN_SCAN_FILES_SKIPPED,
  TOPN_SCAN_ZONES_SKIPPED,
  TOPN_SCAN_ROWS_SKIPPED,
  TOPN_FILTER_ROWS_DROPPED,
  TOPN_FILTER_ROWS_AGGREGATED,
  TOPN_FIRST_PASS_ROWS,
  TOPN_BLOCKS_SENT;

  /** Tez and MapReduce read an operator's counters from this map. */
  public void report(long value, Map<String, LongWritable> counters) {
    counters.put(name(), new LongWritable(value));
  }

  /** For a reader, which has no operator. One that is 0 is left out. */
  public void add(long amount, Reporter reporter, Configuration job) {
    if (amount > 0) {
      reporter.incrCounter(job.get("hive.counters.group.name", "HIVE"), name(), amount);
    }
  }
}
