package io.hivetopn.benchmarks.data;

/** How a table's rows are divided into files, each of which holds consecutive rows. */
public enum Layout {
  /** One for each map task. */
  FEW_FILES,
  /** Of 10,000 rows. */
  SMALL_FILES,
  /** A partition {@code dt} with one file for each day of {@link Table#LOG}. */
  DAILY,
  /** A partition {@code dt} of twelve files, and the next day's of one, with 5% as many rows. */
  SNAPSHOT_AND_DELTA;

  public static final int SNAPSHOT_FILES = 12;

  private static final long ROWS_OF_A_SMALL_FILE = 10_000;

  long rowsPerFile(long rows) {
    return switch (this) {
      case FEW_FILES -> -Math.floorDiv(-rows, Dataset.FILES);
      case SMALL_FILES -> ROWS_OF_A_SMALL_FILE;
      case DAILY -> Table.ROWS_A_DAY;
      case SNAPSHOT_AND_DELTA -> rows * 20 / 21 / SNAPSHOT_FILES;
    };
  }

  boolean isPartitioned() {
    return this == DAILY || this == SNAPSHOT_AND_DELTA;
  }

  /** The partition of a file, counted from 0. */
  int day(int part) {
    return this == SNAPSHOT_AND_DELTA ? part / SNAPSHOT_FILES : part;
  }
}
