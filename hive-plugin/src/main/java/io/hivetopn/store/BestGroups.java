package io.hivetopn.store;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the k-th best of the groups' best keys, as for {@code GROUP BY g ORDER BY max(x) DESC LIMIT
 * k}. A {@link TopNStore} cannot, since one group may own all of the k best keys.
 *
 * <p>It holds up to half as many groups again as k, as objects, since few rows get here once there
 * is a cutoff. Where they do not fit the budget, it starts again with none.
 */
public final class BestGroups {
  /** A map's entry, a buffer and two arrays, without their contents. */
  private static final int ENTRY_BYTES = 160;

  private static final Comparator<byte[]> BEST_FIRST =
      (a, b) -> Bytes.compare(a, 0, a.length, b, 0, b.length);

  private final int k;
  private final long budget;
  private final Map<ByteBuffer, byte[]> bestOfGroup = new HashMap<>();
  private long bytes;
  private int changesSinceTrim;

  public BestGroups(int k, long budget) {
    this.k = k;
    this.budget = budget;
  }

  /** Returns true, and points the view at a cutoff, if this row has led to one. */
  public boolean offer(Slice group, Slice order, Slice cutoff) {
    ByteBuffer name = ByteBuffer.wrap(group.copy());
    byte[] key = order.copy();
    byte[] best = bestOfGroup.get(name);
    if (best != null && BEST_FIRST.compare(best, key) <= 0) {
      return false;
    }
    bestOfGroup.put(name, key);
    bytes += best == null ? sizeOf(name, key) : key.length - best.length;
    if (bytes > budget) {
      bestOfGroup.clear();
      bytes = 0;
    }
    if (++changesSinceTrim <= k / 2 || bestOfGroup.size() < Math.max(1, k)) {
      return false;
    }
    byte[] kth = trim();
    cutoff.set(kth, 0, kth.length);
    return true;
  }

  public int size() {
    return bestOfGroup.size();
  }

  /** Keeps k groups, and returns the worst of their keys. */
  private byte[] trim() {
    List<Map.Entry<ByteBuffer, byte[]>> groups = new ArrayList<>(bestOfGroup.entrySet());
    groups.sort(Map.Entry.comparingByValue(BEST_FIRST));
    byte[] kth = groups.get(Math.max(1, k) - 1).getValue();
    for (Map.Entry<ByteBuffer, byte[]> beaten : groups.subList(k, groups.size())) {
      bytes -= sizeOf(beaten.getKey(), beaten.getValue());
      bestOfGroup.remove(beaten.getKey());
    }
    changesSinceTrim = 0;
    return kth;
  }

  private static long sizeOf(ByteBuffer name, byte[] key) {
    return (long) ENTRY_BYTES + name.capacity() + key.length;
  }
}
