package io.hivetopn.task;

import java.util.SplittableRandom;

/**
 * Decides when testing rows costs more than it saves, and for how long they then pass untested.
 *
 * <p>Rows are tested in trials. A trial that keeps too large a share starts a pause, and each
 * further one doubles it. So useless work shrinks to a sliver of the input, while input that
 * changes is still noticed. The stage that owns the back-off says when a trial's outcome is known.
 */
public final class BackOff {
  /** Long enough to see the repeats rise among keys that are drawn at random from two million. */
  static final int FORECAST_ROWS = 1 << 16;

  static final int SAMPLE_ROWS = 1 << 10;

  /** Keys drawn at random from two million would repeat some 70 times in so many rows. */
  static final int GLIMPSE_ROWS = 1 << 14;

  /** With their pauses, they take a task to about twice the rows of the forecasts. */
  static final int GLIMPSE_SAMPLES = 24;

  /** Pauses, in lengths of the trial before them. */
  private static final int FIRST_PAUSE = 4;

  static final int LONGEST_PAUSE = 64;

  private static final long NEVER = Long.MAX_VALUE;

  private final double maxKeptShare;
  private final int longestPause;
  private final Trial trial = new Trial();
  private final Trial forecast = new Trial();

  /** Evenly spaced samples can miss each other's keys, round after round of a table's keys. */
  private final SplittableRandom spacing = new SplittableRandom(0);

  private long rowsTested;
  private long rowsToPass;
  private boolean hasGivenUp;
  private int nextPause = FIRST_PAUSE;
  private long forecastRows = GLIMPSE_ROWS;

  /** How many more pauses a glimpse may start. Negative once the forecasts have taken over. */
  private int glimpsesLeft = GLIMPSE_SAMPLES;

  /** The share of rows that met a known group in the first forecast, with a margin; or 0 before. */
  private double steadyRepeats;

  public BackOff(double maxKeptShare) {
    this(maxKeptShare, LONGEST_PAUSE);
  }

  /** With another limit on a pause, in lengths of its trial. */
  public BackOff(double maxKeptShare, int longestPause) {
    this.longestPause = longestPause;
    this.maxKeptShare = maxKeptShare;
  }

  /** Whether the next rows are to pass untested. If so, they shorten the pause. */
  public boolean passes(int rows) {
    if (rowsToPass <= 0) {
      return hasGivenUp;
    }
    rowsToPass -= rows;
    return true;
  }

  /**
   * Lets all further rows pass, for a stage that costs more than it saves even where it drops many.
   */
  public void giveUp() {
    hasGivenUp = true;
  }

  public boolean hasGivenUp() {
    return hasGivenUp;
  }

  /** Adds rows to the trial. */
  public void countTested(long rows) {
    rowsTested += rows;
  }

  public long rowsOnTrial() {
    return trial.rows();
  }

  /** Ends the trial, given how many of all the rows tested so far were kept. */
  public void judge(long keptSoFar) {
    long rows = trial.rows();
    if (trial.end(keptSoFar) > maxKeptShare) {
      rowsToPass = rows * nextPause;
      nextPause = Math.min(longestPause, 2 * nextPause);
    } else {
      nextPause = FIRST_PAUSE;
    }
  }

  /**
   * Pauses ahead of the trial's end where most rows open a group of their own, as in the latest row
   * for each of keys that are all unique. No such row can be dropped, and storing it is slow.
   *
   * <p>Keys from a limited set look the same at first, but repeat ever more often; duplicates and
   * NULLs among unique keys repeat at a steady rate. So one stretch of rows takes the rate, and if
   * a second finds it steady, only samples are tested. The first rise ends that for good, as keys
   * may come round again: they do in a table of daily snapshots.
   */
  public void forecast(long groupsOpenedSoFar) {
    if (forecast.rows() < forecastRows) {
      return;
    }
    if (glimpsesLeft >= 0) {
      glimpse(groupsOpenedSoFar);
      return;
    }
    double opened = forecast.end(groupsOpenedSoFar);
    if (steadyRepeats == 0) {
      // Four or more standard deviations of a sample above the rate.
      steadyRepeats = 1.2 * (1 - opened) + 0.02;
      forecastRows = opened > maxKeptShare ? FORECAST_ROWS : NEVER;
    } else if (1 - opened <= steadyRepeats) {
      sampleAfter(LONGEST_PAUSE * SAMPLE_ROWS);
    } else {
      forecastRows = NEVER;
    }
  }

  /**
   * The two stretches would be all of a small task's rows. So while not one key has repeated, as in
   * a snapshot of a table, they are put off, and only samples are tested.
   */
  private void glimpse(long groupsOpenedSoFar) {
    double opened = forecast.share(groupsOpenedSoFar);
    if (opened >= 1 && glimpsesLeft > 0) {
      glimpsesLeft--;
      forecast.end(groupsOpenedSoFar);
      sampleAfter(GLIMPSE_ROWS * 5 / 8);
    } else {
      glimpsesLeft = -1;
      // Most keys of a sample are known only if they have come round.
      forecastRows = forecastRows == SAMPLE_ROWS && opened < 0.5 ? NEVER : FORECAST_ROWS;
    }
  }

  /** Even the longest pause must be shorter than a stretch whose keys may return in order. */
  private void sampleAfter(int meanPause) {
    rowsToPass = spacing.nextInt(meanPause / 2, meanPause + meanPause / 2);
    forecastRows = SAMPLE_ROWS;
  }

  /** A stretch of tested rows, as the totals at its start. */
  private final class Trial {
    private long testedBefore;
    private long keptBefore;

    long rows() {
      return rowsTested - testedBefore;
    }

    double share(long keptSoFar) {
      return (double) (keptSoFar - keptBefore) / rows();
    }

    /** Returns the share that was kept, and starts again. */
    double end(long keptSoFar) {
      double share = share(keptSoFar);
      testedBefore = rowsTested;
      keptBefore = keptSoFar;
      return share;
    }
  }
}
