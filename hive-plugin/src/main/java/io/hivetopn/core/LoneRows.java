package io.hivetopn.core;

/**
 * Notices, long before memory runs out, that nearly every row opens a partition of its own. Such a
 * row cannot be dropped, and storing it costs several cache misses. From then on only samples are
 * examined, until one meets partitions that are known: keys may come round again, as they do in a
 * table of daily snapshots.
 */
public final class LoneRows {
  /** Long enough that keys drawn at random from three million repeat too often to pass it. */
  static final int FIRST_TRIAL = 1 << 17;

  static final int SAMPLE = 1 << 10;

  /** Shorter than the first trial, so that a sample meets its keys if they return in order. */
  static final int PAUSE = 63 * SAMPLE;

  private static final double MIN_LONE_SHARE = 0.98;

  private long trialEnd = FIRST_TRIAL;
  private long examinedBeforeTrial;
  private long openedBeforeTrial;
  private int rowsToPass;

  /** Whether the next rows are to pass unexamined, given the task's totals so far. */
  public boolean passes(int rows, long rowsExamined, long partitionsOpened) {
    if (rowsToPass <= 0 && rowsExamined >= trialEnd) {
      boolean areLone =
          partitionsOpened - openedBeforeTrial
              >= MIN_LONE_SHARE * (rowsExamined - examinedBeforeTrial);
      rowsToPass = areLone ? PAUSE : 0;
      trialEnd = areLone ? rowsExamined + SAMPLE : Long.MAX_VALUE;
      examinedBeforeTrial = rowsExamined;
      openedBeforeTrial = partitionsOpened;
    }
    if (rowsToPass <= 0) {
      return false;
    }
    rowsToPass -= rows;
    return true;
  }
}
