package io.hivetopn.benchmarks.query;

import io.hivetopn.benchmarks.data.Format;
import io.hivetopn.benchmarks.data.Layout;
import io.hivetopn.benchmarks.data.Table;

/**
 * What a case reads, and how Hive reads it.
 *
 * @param divisor the table has the run's rows divided by this
 */
public record Input(
    Table table, Layout layout, Format format, boolean vectorized, int divisor, Access access) {
  /** How the generated files get to the query. */
  public enum Access {
    LOCAL,
    /** The table has column statistics. */
    ANALYZED,
    /** Each request takes 20 ms. */
    SLOW,
    /** Hive has copied them into a transactional table, and deleted a row in a hundred. */
    TRANSACTIONAL,
    /** Hive has made the tables of the everyday jobs from them. */
    EVERYDAY,
    /** The same, and a transactional target that is made anew before each run. */
    EVERYDAY_MERGE,
    /** Hive has made the tables of the nightly jobs, with as many rows. */
    NIGHTLY
  }

  public static Input of(Table table) {
    return new Input(table, Layout.FEW_FILES, Format.ORC, true, 1, Access.LOCAL);
  }

  Input asParquet() {
    return new Input(table, layout, Format.PARQUET, vectorized, divisor, access);
  }

  Input inRowMode() {
    return new Input(table, layout, format, false, divisor, access);
  }

  Input dividedBy(int divisor) {
    return new Input(table, layout, format, vectorized, divisor, access);
  }

  Input in(Layout other) {
    return new Input(table, other, format, vectorized, divisor, access);
  }

  Input with(Access other) {
    return new Input(table, layout, format, vectorized, divisor, other);
  }
}
