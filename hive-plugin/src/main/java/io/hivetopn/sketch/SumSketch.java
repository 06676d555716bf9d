package io.hivetopn.sketch;

import io.hivetopn.store.GroupKey;
import java.nio.ByteBuffer;
import java.util.stream.DoubleStream;

/**
 * For {@code sum}, and for {@code count} as a sum of ones.
 *
 * <p>A group's sum is at most the positive values of its bucket. It is at least those of its own
 * that were tracked, less the negative values of its bucket.
 */
public class SumSketch extends Sketch {
  private static final int BUCKETS_PER_SLOT = 8;

  /** Eight times the relative error of one addition: for Hive's sum, for ours, and to spare. */
  private static final double ERROR_PER_ROW = 0x1p-50;

  /** Those of converting a value, and of computing a bound. */
  private static final int OTHER_ROUNDINGS = 16;

  private final double overflow;
  final HeavyGroups heavy;

  /** The magnitudes of each bucket's negative values. Empty until there is one. */
  private double[] negative = {};

  private long rows;

  /** Of this task's positive values. */
  private double total;

  /**
   * An empty sketch.
   *
   * @param overflow the magnitude at which Hive's sum wraps around or becomes NULL
   */
  public SumSketch(int k, int buckets, double overflow) {
    this(k, buckets, overflow, 0);
  }

  SumSketch(int k, int buckets, double overflow, int bitmaps) {
    super(k, buckets);
    this.overflow = overflow;
    heavy = new HeavyGroups(buckets / BUCKETS_PER_SLOT, bitmaps);
  }

  /** Only a row of a bucket well above the average can be of a group that stands out. */
  @Override
  public boolean add(long hash, double value) {
    int bucket = bucketOf(hash);
    rows++;
    if (value < 0) {
      addNegative(bucket, -value);
      return false;
    }
    total += value;
    upper[bucket] += value;
    return value > 0 && upper[bucket] * upper.length >= 2 * total;
  }

  @Override
  public void track(long hash, GroupKey key, double value) {
    heavy.add(hash, key, value);
  }

  /** A task's k heaviest groups need not be those of all tasks, so it sends some more. */
  @Override
  public byte[] encode() {
    byte[] groups = heavy.encodeHeaviest(Math.max(256, 4 * k));
    int floats = upper.length + negative.length;
    ByteBuffer out =
        ByteBuffer.allocate(2 * Integer.BYTES + Long.BYTES + floats * Float.BYTES + groups.length);
    putRoundedUp(upper, out);
    putRoundedUp(negative, out);
    return out.putLong(rows).put(groups).array();
  }

  @Override
  public void merge(ByteBuffer encoded) {
    for (int bucket = 0, buckets = encoded.getInt(); bucket < buckets; bucket++) {
      upper[bucket] += encoded.getFloat();
    }
    for (int bucket = 0, buckets = encoded.getInt(); bucket < buckets; bucket++) {
      addNegative(bucket, encoded.getFloat());
    }
    rows += encoded.getLong();
    heavy.merge(encoded);
  }

  @Override
  boolean isUsed(int bucket) {
    return upper[bucket] > 0;
  }

  @Override
  double upperBound(int bucket) {
    return mayOverflow(bucket) ? Double.POSITIVE_INFINITY : upper[bucket] + error(bucket);
  }

  @Override
  DoubleStream lowerBounds() {
    return heavy
        .slotsInUse()
        .filter(slot -> !mayOverflow(bucketOf(heavy.hash(slot))))
        .mapToDouble(
            slot -> {
              int bucket = bucketOf(heavy.hash(slot));
              return heavy.weight(slot) - negativeOf(bucket) - error(bucket);
            });
  }

  /** Among equally frequent keys, a few will have twice the rows of most in a short sample. */
  @Override
  double discounted(double cutoff) {
    return cutoff / 2;
  }

  /** A sum of negative values can wrap around to the top, as one of positive values can fall. */
  private boolean mayOverflow(int bucket) {
    return Math.max(upper[bucket], negativeOf(bucket)) + error(bucket) >= overflow;
  }

  private double error(int bucket) {
    return (rows + OTHER_ROUNDINGS) * ERROR_PER_ROW * (upper[bucket] + negativeOf(bucket));
  }

  private double negativeOf(int bucket) {
    return negative.length == 0 ? 0 : negative[bucket];
  }

  private void addNegative(int bucket, double magnitude) {
    if (negative.length == 0) {
      negative = new double[upper.length];
    }
    negative[bucket] += magnitude;
  }

  private static void putRoundedUp(double[] values, ByteBuffer out) {
    out.putInt(values.length);
    for (double value : values) {
      float nearest = (float) value;
      out.putFloat(nearest < value ? Math.nextUp(nearest) : nearest);
    }
  }
}
