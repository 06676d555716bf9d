package io.hivetopn.filter;

import io.hivetopn.cutoff.CutoffPublishingStore;
import io.hivetopn.cutoff.TaskCutoffs;
import io.hivetopn.key.KeyWriter;
import io.hivetopn.store.Bound;
import io.hivetopn.store.Fingerprints;
import io.hivetopn.store.RowKey;
import io.hivetopn.store.Slice;
import io.hivetopn.store.TiePolicy;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The best keys of each group, in the same store as a sink's rows, but with nothing to send. */
final class BestKeys implements PassedKeys {
  private static final Slice NO_VALUE = new Slice();

  /** Keys that were once among the best are remembered too. */
  private static final int FINGERPRINTS_PER_KEY = 16;

  private final CutoffPublishingStore shared;
  private final boolean hasGroups;
  private final int k;
  private long keysCounted;

  /** Where k counts distinct keys, most rows that pass repeat one of them. */
  private final @Nullable Fingerprints seen;

  BestKeys(Bound bound, long budget, boolean hasGroups, TaskCutoffs cutoffs) {
    this.hasGroups = hasGroups;
    k = bound.k();
    long wanted = hasGroups ? Integer.MAX_VALUE : (long) FINGERPRINTS_PER_KEY * bound.k();
    seen = bound.policy() == TiePolicy.DISTINCT_KEYS ? new Fingerprints(wanted, budget / 8) : null;
    long rest = budget - (seen == null ? 0 : seen.sizeInBytes());
    shared =
        new CutoffPublishingStore(
            bound, Math.max(0, rest), hasGroups, cutoffs, (key, value, hash) -> {});
  }

  @Override
  public boolean hasSeen(long fingerprint) {
    return seen != null && !seen.add(fingerprint);
  }

  @Override
  public void count(RowKey key, KeyWriter bytes) throws IOException {
    long flushes = flushes();
    // There can be any number of these.
    if (!shared.store.tiesWithCutoff(key)) {
      keysCounted++;
      shared.offer(key, 0, NO_VALUE);
    }
    if (seen != null && flushes() > flushes) {
      seen.clear();
    }
  }

  @Override
  public long groupsOpened() {
    return shared.store.groupsOpened();
  }

  @Override
  public long keysNeeded() {
    return (long) Math.min((double) keysCounted, (double) k * groupsOpened());
  }

  @Override
  public long flushes() {
    return shared.store.flushes();
  }

  /** Of 120 distinct keys and k = 100, the last 20 are too few to bring on a trim. */
  @Override
  public void endTrial() {
    if (!hasGroups) {
      shared.tighten();
    }
  }

  @Override
  public void finish() throws IOException {
    shared.finish(/* mayCarryGroups= */ true);
  }
}
