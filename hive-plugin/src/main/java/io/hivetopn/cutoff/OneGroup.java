package io.hivetopn.cutoff;

import io.hivetopn.store.GroupCutoffs;
import io.hivetopn.store.GroupKey;
import io.hivetopn.store.Slice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One cutoff or none for all rows, in the form of a table of groups. Immutable. */
final class OneGroup implements GroupCutoffs {
  static final OneGroup NO_CUTOFF = new OneGroup(null, Long.MAX_VALUE);

  private final @Nullable Cutoff cutoff;
  private final long prefix;

  OneGroup(@Nullable Cutoff cutoff, long prefix) {
    this.cutoff = cutoff;
    this.prefix = prefix;
  }

  @Override
  public int find(GroupKey key) {
    return 0;
  }

  @Override
  public void findAll(long[] words, int count, int[] groups) {
    Arrays.fill(groups, 0, count, 0);
  }

  @Override
  public void findAll(GroupKey[] keys, int count, int[] groups) {
    Arrays.fill(groups, 0, count, 0);
  }

  @Override
  public long cutoffPrefix(int group) {
    return prefix;
  }

  @Override
  public boolean viewCutoff(int group, Slice view) {
    if (cutoff != null) {
      cutoff.viewKey(view);
    }
    return cutoff != null;
  }

  @Override
  public boolean excludesEqual(int group) {
    return cutoff != null && !cutoff.tiesSurvive();
  }
}
