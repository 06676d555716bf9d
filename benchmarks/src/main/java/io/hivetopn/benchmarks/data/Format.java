package io.hivetopn.benchmarks.data;

/** How a table's files are stored. The names are those of Hive's {@code STORED AS}. */
public enum Format {
  ORC,
  PARQUET
}
