package io.hivetopn.task;

/**
 * Decides whether a task looks into a small file for something to skip. That takes two more
 * requests than Hive's reader makes, which is much where a file is read in a few milliseconds.
 */
public final class SmallFiles {
  private static final long MAX_BYTES = 512 << 10;
  private static final double MAX_READ_SHARE = 0.8;
  static final int TRIAL_FILES = 16;

  /** Counts files as if they were rows. */
  private final BackOff backOff = new BackOff(MAX_READ_SHARE);

  private long filesRead;
  private boolean isLastOneSpared = true;

  /** For each file in turn. */
  public boolean looksInto(long bytes) {
    filesRead += isLastOneSpared ? 0 : 1;
    isLastOneSpared = true;
    if (bytes > MAX_BYTES) {
      return true;
    }
    if (backOff.rowsOnTrial() >= TRIAL_FILES) {
      backOff.judge(filesRead);
    }
    if (backOff.passes(1)) {
      return false;
    }
    backOff.countTested(1);
    isLastOneSpared = false;
    return true;
  }

  /** The last file, or a part of it, has been skipped by its statistics. */
  public void noteSkip() {
    isLastOneSpared = true;
  }
}
