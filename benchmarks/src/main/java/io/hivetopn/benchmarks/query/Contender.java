package io.hivetopn.benchmarks.query;

/** Who runs a case. */
public enum Contender {
  /** Hive without the jar. */
  STOCK("Stock Hive"),
  JAR("With the jar"),
  /** Hive without the jar, on a query that only decodes the case's columns. */
  FLOOR("Floor"),
  /** On one thread, as Hive's tasks are here. */
  DUCKDB("DuckDB");

  private final String title;

  Contender(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }
}
