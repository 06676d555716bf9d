package io.hivetopn.compare;

/** What became of a statement, in the order of the summary. */
enum Outcome {
  PRUNED("Would be pruned"),
  IN_BLOCKS("Would be shuffled in blocks, with as many rows as now"),
  VECTORIZED("Would be vectorized, but not pruned"),
  REPLACED("Would only have a bound of Hive's replaced, and gain little"),
  MAY_BE_SLOWER("Would lose a bound of Hive's, and may be slower"),
  CHANGED("Would have a bound of Hive's changed, but not be pruned"),
  SAME("Same answer"),
  SAME_BUT_ROUNDING("Same answer, but for rounding or the order within arrays"),
  TIES("Cut through ties, and the same answer once they are broken"),
  STOCK_IS_WRONG("DIFFERENT answers, and stock Hive's is wrong"),
  DIFFERENT("DIFFERENT answers"),
  FAILS_WITH_THE_JAR("FAILED with the jar, but not on stock Hive"),
  NOT_COMPARED("Not compared"),
  UNCHANGED("Not run, as the jar would leave the plan as it is"),
  NO_TOP_N("Not run, as there is no Top-N"),
  TEMPORARY("Sent, as it changes only a temporary table"),
  SKIPPED("Skipped, and not sent to the server");

  final String title;

  Outcome(String title) {
    this.title = title;
  }

  boolean isDifference() {
    return this == STOCK_IS_WRONG || this == DIFFERENT || this == FAILS_WITH_THE_JAR;
  }
}
