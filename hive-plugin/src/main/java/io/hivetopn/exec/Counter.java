package io.hivetopn.exec;

/**
 * The counters, as users see them. Unlike Hive's, their names do not include the vertex: Tez fails
 * a query that has too many names, and keeps each vertex's values apart anyway.
 */
enum Counter {
  TOPN_ROWS_SEEN,
  TOPN_ROWS_EXCLUDED,
  TOPN_ROWS_SENT,
  TOPN_FLUSHES,
  TOPN_PARTITIONS_FORGOTTEN,
  TOPN_ROWS_BYPASSED,
  TOPN_SCAN_ROWS_SKIPPED
}
