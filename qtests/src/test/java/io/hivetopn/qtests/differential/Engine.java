package io.hivetopn.qtests.differential;

/** For the few places where the two need different SQL. */
enum Engine {
  HIVE,
  DUCKDB
}
