package io.hivetopn.sink;

import io.hivetopn.cutoff.CutoffPublishingStore;
import io.hivetopn.cutoff.TaskCutoffs;
import io.hivetopn.store.Bound;
import io.hivetopn.store.RowKey;
import io.hivetopn.store.RowReceiver;
import io.hivetopn.store.Slice;
import io.hivetopn.store.TopNStore;
import io.hivetopn.store.Verdict;
import io.hivetopn.task.BackOff;
import io.hivetopn.task.Counter;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One sink's pruning in one task: a store, the cutoffs that it shares, and when to back off. */
final class SinkPruner {
  /** The share at which Velox abandons its partial Top-N. Not tuned for Hive. */
  private static final double MAX_SENT_SHARE = 0.8;

  final TaskCutoffs cutoffs;

  private final RowReceiver shuffle;
  private final CutoffPublishingStore shared;
  private final TopNStore store;
  private final BackOff backOff = new BackOff(MAX_SENT_SHARE);

  /** Null unless the sink takes single rows, and sends blocks. */
  private final @Nullable GroupLimit limit;

  private long rowsSeen;
  private long rowsForwarded;
  private long rowsBypassed;

  /** As far as the back-off has been told. */
  private long rowsSkipped;

  SinkPruner(
      Bound bound,
      long budget,
      boolean hasGroups,
      @Nullable GroupLimit limit,
      TaskCutoffs cutoffs,
      RowReceiver shuffle) {
    this.limit = limit;

    this.cutoffs = cutoffs;
    this.shuffle = shuffle;
    shared = new CutoffPublishingStore(bound, budget, hasGroups, cutoffs, shuffle);
    store = shared.store;
  }

  /** Counts the rows that arrive next, and says whether they are to be sent untested. */
  boolean bypasses(int rows) {
    long skipped = cutoffs.rowsSkipped() - rowsSkipped;
    rowsSkipped += skipped;
    if (limit != null
        && limit.isReachedAt(store.groupsOpened(), rowsSeen - rowsBypassed + rowsSkipped)) {
      backOff.giveUp();
    }
    rowsSeen += rows;
    backOff.forecast(store.groupsOpened());
    if (backOff.passes(rows)) {
      rowsBypassed += rows;
      return true;
    }
    // What earlier stages dropped is the store's merit too: it found the cutoffs.
    backOff.countTested(skipped);
    return false;
  }

  /** For the rows of a batch that never get as far as {@link #excludes}. */
  void countExcluded(int rows) {
    backOff.countTested(rows);
  }

  boolean excludes(RowKey key) {
    backOff.countTested(1);
    return shared.excludes(key);
  }

  /** For a tested row that the sink sends itself. */
  void countForwarded() {
    rowsForwarded++;
  }

  void offer(RowKey key, int hash, Slice value) throws IOException {

    long flushes = store.flushes();
    if (shared.offer(key, hash, value) == Verdict.FORWARD) {
      rowsForwarded++;
      shuffle.receive(key.copyBytes(), value.copy(), hash);
    }

    // Only a flush ends a trial: a store that has kept every row may yet drop most of the next.
    if (store.flushes() > flushes) {
      backOff.judge(store.rowsSent() + rowsForwarded);
    }
  }

  /** Sends the rows that are still held. */
  void finish() throws IOException {
    shared.finish(/* mayCarryGroups= */ !backOff.hasGivenUp());
  }

  /** Given how many of its rows the sort of a run has dropped after all. */
  Map<Counter, Long> counters(long droppedLater) {
    long rowsSent = store.rowsSent() + rowsForwarded + rowsBypassed - droppedLater;
    Map<Counter, Long> counters = new EnumMap<>(Counter.class);
    counters.put(Counter.TOPN_ROWS_SEEN, rowsSeen);
    counters.put(Counter.TOPN_ROWS_EXCLUDED, rowsSeen - rowsSent);
    counters.put(Counter.TOPN_ROWS_SENT, rowsSent);
    counters.put(Counter.TOPN_FLUSHES, store.flushes());
    counters.put(Counter.TOPN_PARTITIONS_FORGOTTEN, store.groupsForgotten());
    counters.put(Counter.TOPN_ROWS_BYPASSED, rowsBypassed);
    counters.put(Counter.TOPN_SCAN_ROWS_SKIPPED, cutoffs.rowsSkippedInScan());
    return counters;
  }
}
