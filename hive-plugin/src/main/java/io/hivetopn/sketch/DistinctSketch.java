package io.hivetopn.sketch;

import io.hivetopn.store.GroupKey;
import java.util.stream.DoubleStream;

/**
 * For {@code count(DISTINCT x)}. A row's value is a hash of its x, which must be the same for all
 * that Hive counts as one.
 *
 * <p>A group has at most as many values as its bucket has rows. Each value marks one bit of the
 * group's bitmap, so it has at least as many as there are marks, less one that may stand for NULL.
 */
public final class DistinctSketch extends SumSketch {
  /** A bitmap may grow to twice its bits, and then takes the room of a sum's negative values. */
  private static final int BITS_PER_BUCKET = 32;

  private static final int MIN_BITMAPS = 32;

  /** The first groups to grow heavy are not quite the heaviest. */
  private static final int BITMAPS_PER_WINNER = 2;

  private final int bits;

  public DistinctSketch(int k, int buckets) {
    super(k, buckets, Double.MAX_VALUE, bitmapsFor(k));
    bits = Math.max(1, buckets * BITS_PER_BUCKET / bitmapsFor(k));
  }

  private static int bitmapsFor(int k) {
    return Math.max(MIN_BITMAPS, BITMAPS_PER_WINNER * k);
  }

  /** The value of a row whose x has this hash. */
  public static double valueOf(long hash) {
    return (double) (hash >>> (Integer.SIZE + 1));
  }

  @Override
  public boolean add(long hash, double value) {
    return super.add(hash, 1);
  }

  @Override
  public void track(long hash, GroupKey key, double value) {
    int slot = heavy.add(hash, key, 1);
    if (slot != HeavyGroups.NO_SLOT) {
      heavy.mark(slot, (int) value % bits);
    }
  }

  @Override
  DoubleStream lowerBounds() {
    return heavy.slotsInUse().mapToDouble(slot -> heavy.countMarks(slot) - 1);
  }
}
