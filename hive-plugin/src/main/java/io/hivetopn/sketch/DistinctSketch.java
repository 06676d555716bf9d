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
  /**
   * For all bitmaps together. Even if each grows to twice its size, that is the room that a sum
   * needs for negative values.
   */
  private static final int BITS_PER_BUCKET = 32;

  private static final int MIN_BITMAPS = 32;

  /** The first groups to grow heavy are not quite the heaviest. */
  private static final int BITMAPS_PER_WINNER = 2;

  private static final int MAX_ROWS_PER_VALUE = 16;

  private final int bits;

  public DistinctSketch(int k, int buckets) {
    super(k, buckets, Double.MAX_VALUE, bitmapsFor(k));
    bits = bitsFor(k, buckets);
  }

  /** With more, an average bucket has more rows than a bitmap has bits, and is never ruled out. */
  public static long maxRows(int k) {
    int buckets = bucketsFor(k, Long.MAX_VALUE);
    return (long) buckets * bitsFor(k, buckets);
  }

  private static int bitsFor(int k, int buckets) {
    return Math.max(1, buckets * BITS_PER_BUCKET / bitmapsFor(k));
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

  /**
   * The rows of a bucket add up over all tasks. The values of a group do not if they are few, as
   * countries are; and then one task's cutoff promises nothing.
   */
  @Override
  double discounted(double cutoff) {
    double wanted = 0;
    int marks = 0;
    for (int slot : heavy.heaviest(k).toArray()) {
      wanted += Math.min(heavy.weight(slot) / MAX_ROWS_PER_VALUE, bits / 2.0);
      marks += heavy.countMarks(slot);
    }
    return marks < wanted ? 0 : super.discounted(cutoff);
  }
}
