package io.hivetopn.cutoff;

import io.hivetopn.store.Bound;
import io.hivetopn.store.CarriedCutoffs;
import io.hivetopn.store.GroupKey;
import io.hivetopn.store.RowKey;
import io.hivetopn.store.RowReceiver;
import io.hivetopn.store.Slice;
import io.hivetopn.store.TopNStore;
import io.hivetopn.store.Verdict;
import java.io.IOException;

/** A store whose cutoffs reach the earlier stages of its task, and later tasks. */
public final class CutoffPublishingStore {
  public final TopNStore store;
  private final TaskCutoffs cutoffs;
  private final boolean hasGroups;
  private final GroupKey soleGroup = new GroupKey();
  private final Slice view = new Slice();

  public CutoffPublishingStore(
      Bound bound, long budget, boolean hasGroups, TaskCutoffs cutoffs, RowReceiver receiver) {
    this.hasGroups = hasGroups;
    this.cutoffs = cutoffs;
    CarriedCutoffs carried = cutoffs.takeCarriedGroups();
    store =
        carried == null ? new TopNStore(bound, budget, receiver) : new TopNStore(carried, receiver);
    cutoffs.share(store);
  }

  public boolean excludes(RowKey key) {
    if (store.excludes(key)) {
      return true;
    }
    Cutoff cutoff = cutoffs.cutoff().current();
    key.viewOrder(view);
    return cutoff != null && cutoff.excludes(view);
  }

  public Verdict offer(RowKey key, int hash, Slice value) throws IOException {
    long trims = store.trims();
    Verdict verdict = store.offer(key, hash, value);
    if (store.trims() > trims) {
      shareCutoff();
    }
    return verdict;
  }

  /** Makes the cutoffs as tight as the rows so far allow. Takes time for each row that is held. */
  public void tighten() {
    store.trimAll();
    shareCutoff();
  }

  /** Sends the rows that are still held. */
  public void finish(boolean mayCarryGroups) throws IOException {
    tighten();
    cutoffs.close();
    // Where memory ran out for the groups alone, it would for the next task too.
    if (mayCarryGroups && hasGroups && cutoffs.areCarried() && store.groupsForgotten() == 0) {
      cutoffs.carryGroups(store.finishAndCarry());
    } else {
      store.finish();
    }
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
