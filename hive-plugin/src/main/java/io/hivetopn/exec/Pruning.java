package io.hivetopn.exec;

import io.hivetopn.cutoff.BackOff;
import io.hivetopn.cutoff.Cutoff;
import io.hivetopn.cutoff.TaskCutoffs;
import io.hivetopn.store.Bound;
import io.hivetopn.store.CarriedCutoffs;
import io.hivetopn.store.GroupKey;
import io.hivetopn.store.RowKey;
import io.hivetopn.store.RowReceiver;
import io.hivetopn.store.Slice;
import io.hivetopn.store.TopNStore;
import io.hivetopn.store.Verdict;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;

/** One sink's pruning in one task: a store, the cutoffs that it shares, and when to back off. */
final class Pruning {
  /** The share at which Velox abandons its partial Top-N. Not tuned for Hive. */
  private static final double MAX_SENT_SHARE = 0.8;

  final TaskCutoffs cutoffs;

  private final boolean hasGroups;
  private final RowReceiver shuffle;
  private final TopNStore store;
  private final BackOff backOff = new BackOff(MAX_SENT_SHARE);
  private final GroupKey soleGroup = new GroupKey();
  private final Slice view = new Slice();

  private long rowsSeen;
  private long rowsForwarded;
  private long rowsBypassed;

  /** As far as the back-off has been told. */
  private long rowsSkippedInScan;

  Pruning(Bound bound, long budget, boolean hasGroups, TaskCutoffs cutoffs, RowReceiver shuffle) {
    this.hasGroups = hasGroups;
    this.cutoffs = cutoffs;
    this.shuffle = shuffle;
    CarriedCutoffs carried = cutoffs.takeCarriedGroups();
    store =
        carried == null ? new TopNStore(bound, budget, shuffle) : new TopNStore(carried, shuffle);
    cutoffs.share(store);
  }

  /** Counts the rows that arrive next, and says whether they are to be sent untested. */
  boolean bypasses(int rows) {
    long skipped = cutoffs.rowsSkippedInScan() - rowsSkippedInScan;
    rowsSkippedInScan += skipped;
    rowsSeen += rows;
    backOff.forecast(store.groupsOpened());
    if (backOff.passes(rows)) {
      rowsBypassed += rows;
      return true;
    }
    // What the reader dropped from this batch is the store's merit too: it found the cutoffs.
    backOff.countTested(skipped);
    return false;
  }

  /** For the rows of a batch that never get as far as {@link #excludes}. */
  void countExcluded(int rows) {
    backOff.countTested(rows);
  }

  boolean excludes(RowKey key) {
    backOff.countTested(1);
    if (store.excludes(key)) {
      return true;
    }
    Cutoff cutoff = cutoffs.cutoff().current();
    key.viewOrder(view);
    return cutoff != null && cutoff.excludes(view);
  }

  /** For a tested row that the sink sends itself. */
  void countForwarded() {
    rowsForwarded++;
  }

  void offer(RowKey key, int hash, byte[] value, int valueLength) throws IOException {
    long trims = store.trims();
    long flushes = store.flushes();
    if (store.offer(key, hash, value, valueLength) == Verdict.FORWARD) {
      rowsForwarded++;
      shuffle.receive(key.copyBytes(), Arrays.copyOf(value, valueLength), hash);
    }
    if (store.trims() > trims) {
      shareCutoff();
    }
    // Only a flush ends a trial: a store that has kept every row may yet drop most of the next.
    if (store.flushes() > flushes) {
      backOff.judge(store.rowsSent() + rowsForwarded);
    }
  }

  /** Sends the rows that are still held. */
  void finish() throws IOException {
    store.trimAll();
    shareCutoff();
    cutoffs.close();
    // Where memory ran out for the groups alone, it would for the next task too.
    if (hasGroups && cutoffs.areCarried() && store.groupsForgotten() == 0) {
      cutoffs.carryGroups(store.finishAndCarry());
    } else {
      store.finish();
    }
  }

  Map<Counter, Long> counters() {
    long rowsSent = store.rowsSent() + rowsForwarded + rowsBypassed;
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

  private void shareCutoff() {
    if (hasGroups) {
      return;
    }
    int group = store.find(soleGroup);
    if (store.viewCutoff(group, view)) {
      cutoffs.cutoff().tighten(new Cutoff(view, !store.excludesEqual(group)));
    }
  }
}
