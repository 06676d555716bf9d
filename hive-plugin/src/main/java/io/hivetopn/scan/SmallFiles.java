package io.hivetopn.scan;

import io.hivetopn.cutoff.TaskCutoffs;
import io.hivetopn.task.BackOff;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Decides whether a task looks into a small file for something to skip. That takes two more
 * requests than Hive's reader makes, which is much where a file is read in a few milliseconds.
 */
final class SmallFiles {
  private static final long MAX_BYTES = 512 << 10;
  private static final double MAX_READ_SHARE = 0.8;
  static final int TRIAL_FILES = 16;

  /** A task's readers are made anew for each split, and share only its cutoffs. */
  private static final Map<TaskCutoffs, SmallFiles> BY_TASK = new WeakHashMap<>();

  /** Counts files as if they were rows. */
  private final BackOff backOff = new BackOff(MAX_READ_SHARE);

  private long filesRead;
  private boolean isLastOneSpared = true;

  static synchronized SmallFiles of(TaskCutoffs task) {
    return BY_TASK.computeIfAbsent(task, any -> new SmallFiles());
  }

  /** For each file in turn. */
  boolean looksInto(long bytes) {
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
  void noteSkip() {
    isLastOneSpared = true;
  }
}
