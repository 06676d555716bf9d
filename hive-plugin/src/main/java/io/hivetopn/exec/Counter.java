package io.hivetopn.exec;

/** The counters, as users see them: each name is followed by that of the vertex. */
enum Counter {
  TOPN_ROWS_SEEN,
  TOPN_ROWS_EXCLUDED,
  TOPN_ROWS_SENT,
  TOPN_FLUSHES,
  TOPN_PARTITIONS_FORGOTTEN,
  TOPN_ROWS_BYPASSED,
  TOPN_SCAN_ROWS_SKIPPED;

  /** Spelt as Hive spells its own counters of a vertex. */
  String nameIn(String vertex) {
    return vertex.isEmpty() ? name() : name() + "_" + vertex.replace(' ', '_');
  }
}
