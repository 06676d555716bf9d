package io.hivetopn.filter;

import io.hivetopn.cutoff.Cutoff;
import io.hivetopn.cutoff.TaskCutoffs;
import io.hivetopn.key.KeyWriter;
import io.hivetopn.store.BestGroups;
import io.hivetopn.store.RowKey;
import io.hivetopn.store.Slice;

/** One cutoff for all rows: the key that k groups have reached. */
final class BestOfEachGroup implements PassedKeys {
  private final BestGroups groups;
  private final TaskCutoffs cutoffs;
  private final Slice group = new Slice();
  private final Slice order = new Slice();
  private final Slice cutoff = new Slice();

  BestOfEachGroup(int k, long budget, TaskCutoffs cutoffs) {
    groups = new BestGroups(k, budget);
    this.cutoffs = cutoffs;
  }

  @Override
  public void count(RowKey key, KeyWriter bytes) {
    bytes.viewGroup(group);
    bytes.viewOrder(order);
    if (groups.offer(group, order, cutoff)) {
      cutoffs.cutoff().tighten(new Cutoff(cutoff, /* tiesSurvive= */ true));
    }
  }

  @Override
  public long keysNeeded() {
    return groups.size();
  }

  @Override
  public void finish() {
    cutoffs.close();
  }
}
