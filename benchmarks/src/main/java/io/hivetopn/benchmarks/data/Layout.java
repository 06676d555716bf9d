package io.hivetopn.benchmarks.data;

/** How a table's rows are divided into files, each of which holds consecutive rows. */
public enum Layout {
  /** One for each map task. */
  FEW_FILES,
  /** Of 10,000 rows. */
  SMALL_FILES,
  /** A partition {@code dt} with one file for each day of {@link Table#LOG}. */
  DAILY;

  private static final long ROWS_OF_A_SMALL_FILE = 10_000;

  long rowsPerFile(long rows) {
    return switch (this) {
      case FEW_FILES -> -Math.floorDiv(-rows, Dataset.FILES);
      case SMALL_FILES -> ROWS_OF_A_SMALL_FILE;
      case DAILY -> Table.ROWS_A_DAY;
    };
  }
}
