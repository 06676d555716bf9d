package io.hivetopn.benchmarks.query;

import io.hivetopn.benchmarks.data.Format;
import io.hivetopn.benchmarks.data.Table;

/**
 * What a case reads, and how Hive reads it.
 *
 * @param divisor the table has the run's rows divided by this
 * @param isEveryday whether the query reads the tables that Hive makes from this one
 */
public record Input(
    Table table, Format format, boolean vectorized, int divisor, boolean isEveryday) {
  public static Input of(Table table) {
    return new Input(table, Format.ORC, true, 1, false);
  }

  Input asParquet() {
    return new Input(table, Format.PARQUET, vectorized, divisor, isEveryday);
  }

  Input inRowMode() {
    return new Input(table, format, false, divisor, isEveryday);
  }

  Input dividedBy(int divisor) {
    return new Input(table, format, vectorized, divisor, isEveryday);
  }

  Input asEveryday() {
    return new Input(table, format, vectorized, divisor, true);
  }
}
