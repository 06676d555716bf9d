package io.hivetopn.benchmarks.data;

/**
 * A generated column.
 *
 * @param type spelt so that Hive, ORC and DuckDB all read it
 * @param expression its value in DuckDB's SQL, over a row of the table's source
 */
record Column(String name, String type, String expression) {}
