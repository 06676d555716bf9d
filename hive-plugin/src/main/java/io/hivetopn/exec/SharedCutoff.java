package io.hivetopn.exec;

import java.lang.ref.WeakReference;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Internal. A sink's cutoffs, as the reader of the same task may use them. */
public final class SharedCutoff {
  /**
   * A task reads and sinks on one thread, and publishes before it reads, so this is never the
   * pruner of an earlier attempt. Weak, so that the thread keeps neither store nor class loader.
   */
  private static final ThreadLocal<WeakReference<BatchPruner>> PUBLISHED = new ThreadLocal<>();

  private final BatchPruner pruner;
  private final BatchCutoff cutoff;

  private SharedCutoff(BatchPruner pruner, BatchCutoff cutoff) {
    this.pruner = pruner;
    this.cutoff = cutoff;
  }

  static void publish(BatchPruner pruner) {
    PUBLISHED.set(new WeakReference<>(pruner));
  }

  /**
   * Returns the cutoffs of the sink that has this token, if it is running on this thread.
   *
   * @param orderColumns how many of the sink's order columns the reader's batches hold
   * @param allRowsArrive whether no filter stands between the reader and the sink
   */
  public static @Nullable SharedCutoff find(String token, int orderColumns, boolean allRowsArrive) {
    WeakReference<BatchPruner> published = PUBLISHED.get();
    BatchPruner pruner = published == null ? null : published.get();
    return pruner == null || !pruner.spec.scanToken().equals(token)
        ? null
        : new SharedCutoff(pruner, pruner.newCutoff(orderColumns, allRowsArrive));
  }

  /** For a sink without partitions whose first order column is an integer. */
  public void dropIntegersWorseThan(long value) {
    cutoff.dropIntegersWorseThan(value);
  }

  /**
   * Writes the rows that can survive to {@code survivors}, and returns their number.
   *
   * @param selected the rows to look at, or null for the first {@code size}
   */
  public int narrow(ColumnVector[] vectors, int @Nullable [] selected, int size, int[] survivors) {
    int kept = cutoff.narrow(vectors, selected, size, survivors);
    pruner.countSkippedInScan(size - kept);
    return kept;
  }
}
