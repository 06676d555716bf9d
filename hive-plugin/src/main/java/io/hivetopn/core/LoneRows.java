package io.hivetopn.core;

import java.util.SplittableRandom;

/**
 * Notices, long before memory runs out, that most rows open a partition of their own, and will go
 * on doing so. Such a row cannot be dropped, and storing it costs several cache misses.
 *
 * <p>Keys drawn from a limited set repeat ever more often; duplicates and null keys among unique
 * ones repeat at a steady rate. So a first trial takes the rate, and if a second finds it steady,
 * only samples are examined. The first rise ends that for the task: keys may come round again, as
 * they do in a table of daily snapshots.
 */
public final class LoneRows {
  /** Long enough to see the rise among keys drawn at random from two million. */
  static final int TRIAL = 1 << 16;

  static final int SAMPLE = 1 << 10;

  /** Shorter than the two trials, so that a sample meets their keys if they return in order. */
  static final int MAX_PAUSE = 96 * SAMPLE;

  private static final int MIN_PAUSE = 32 * SAMPLE;
  private static final double MAX_STEADY_REPEATS = 0.2;
  private static final long NEVER = Long.MAX_VALUE;

  /** Evenly spaced samples can miss each other's keys round after round. */
  private final SplittableRandom pauses = new SplittableRandom(0);

  private double toleratedRepeats;
  private long trialEnd = TRIAL;
  private long examinedBeforeTrial;
  private long openedBeforeTrial;
  private int rowsToPass;

  /** Whether the next rows are to pass unexamined, given the task's totals so far. */
  public boolean passes(int rows, long rowsExamined, long partitionsOpened) {
    if (rowsToPass <= 0 && rowsExamined >= trialEnd) {
      endTrial(rowsExamined, partitionsOpened);
    }
    if (rowsToPass <= 0) {
      return false;
    }
    rowsToPass -= rows;
    return true;
  }

  private void endTrial(long rowsExamined, long partitionsOpened) {
    double repeats =
        1 - (double) (partitionsOpened - openedBeforeTrial) / (rowsExamined - examinedBeforeTrial);
    if (examinedBeforeTrial == 0) {
      // Four or more standard deviations of a sample above the rate.
      toleratedRepeats = 1.2 * repeats + 0.02;
      trialEnd = repeats <= MAX_STEADY_REPEATS ? rowsExamined + TRIAL : NEVER;
    } else if (repeats <= toleratedRepeats) {
      rowsToPass = pauses.nextInt(MIN_PAUSE, MAX_PAUSE);
      trialEnd = rowsExamined + SAMPLE;
    } else {
      trialEnd = NEVER;
    }
    examinedBeforeTrial = rowsExamined;
    openedBeforeTrial = partitionsOpened;
  }
}
