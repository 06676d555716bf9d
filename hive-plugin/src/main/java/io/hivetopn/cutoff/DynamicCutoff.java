package io.hivetopn.cutoff;

import org.jspecify.annotations.Nullable;

/** The tightest cutoff that anyone has found so far. Safe across threads. */
public final class DynamicCutoff {
  /** That of all the tasks of a query in this JVM, if this one is a task's and may be carried. */
  private final @Nullable DynamicCutoff carried;

  private volatile @Nullable Cutoff own;

  /** Written after {@link #own}, so that whoever sees a version sees its cutoff or a later one. */
  private volatile long changes;

  public DynamicCutoff() {
    this(null);
  }

  DynamicCutoff(@Nullable DynamicCutoff carried) {
    this.carried = carried;
  }

  /** Does nothing unless the cutoff is tighter than those before it. */
  public synchronized void tighten(Cutoff cutoff) {
    Cutoff before = own;
    if (before == null || cutoff.compareTo(before) < 0) {
      own = cutoff;
      changes = changes + 1;
      if (carried != null) {
        // This attempt may be lost. Its retry reads the same k rows, and must not drop the k-th.
        carried.tighten(cutoff.withTies());
      }
    }
  }

  /** Null until there is one. */
  public @Nullable Cutoff current() {
    Cutoff others = carried == null ? null : carried.current();
    return others == null ? own : others.merge(own);
  }

  /** Grows whenever {@link #current} may have changed. Read it first. */
  public long version() {
    return changes + (carried == null ? 0 : carried.version());
  }
}
