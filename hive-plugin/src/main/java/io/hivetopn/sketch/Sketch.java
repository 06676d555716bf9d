package io.hivetopn.sketch;

import io.hivetopn.store.GroupKey;
import java.nio.ByteBuffer;
import java.util.stream.DoubleStream;

/**
 * Bounds the aggregate of every group from above, and that of the greatest groups from below.
 *
 * <p>Groups share buckets by the hash of their keys, and a bucket's upper bound holds for each of
 * its groups. Once k groups are known to reach a cutoff, no group of a bucket below it is among the
 * k greatest. A collision only lets more groups through.
 *
 * <p>Memory is at most {@link #BYTES_PER_BUCKET} for each bucket, however many groups there are.
 */
public abstract class Sketch {
  static final int BYTES_PER_BUCKET = 40;

  /**
   * Enough for the tenth group of a Zipf distribution to stand out, and they fit a core's cache.
   */
  private static final int USUAL_BUCKETS = 1 << 16;

  private static final int MIN_BUCKETS = 1 << 6;
  private static final int BUCKETS_PER_WINNER = 64;

  /** With fewer groups in a trial, Hive's hash table stays in the cache and beats a second scan. */
  private static final int MIN_USED_BUCKETS = 1 << 13;

  private static final double MAX_SURVIVING_SHARE = 0.25;

  /** Infinite where nothing is known. Its length is a power of two. */
  final double[] upper;

  final int k;

  Sketch(int k, int buckets) {
    this.k = k;
    upper = new double[buckets];
  }

  public static int bucketsFor(int k, long budgetBytes) {
    long wanted = Math.max(USUAL_BUCKETS, 2L * k * BUCKETS_PER_WINNER - 1);
    long affordable = Math.max(MIN_BUCKETS, budgetBytes / BYTES_PER_BUCKET);
    return (int) Long.highestOneBit(Math.min(wanted, affordable));
  }

  /** That of the sketch that gave these bytes. */
  public static int bucketsOf(ByteBuffer encoded) {
    return encoded.getInt(encoded.position());
  }

  /**
   * Takes a row's value, which is not NaN. Returns whether to pass the row to {@link #track} too,
   * which costs more.
   */
  public abstract boolean add(long hash, double value);

  /** Takes the whole key of a row that was added. Rows with equal keys must be of one group. */
  public void track(long hash, GroupKey key, double value) {}

  /** Takes a row whose group may come first whatever its values are, as with a NULL or a NaN. */
  public final void addUnbounded(long hash) {
    upper[bucketOf(hash)] = Double.POSITIVE_INFINITY;
  }

  public abstract byte[] encode();

  /** Adds the rows of another task's sketch, of the same kind and size. */
  public abstract void merge(ByteBuffer encoded);

  /** The buckets that may hold one of the k greatest groups, or one that ties with them. */
  public final Candidates candidates() {
    double cutoff = cutoff();
    return new Candidates(upper.length, bucket -> upperBound(bucket) >= cutoff);
  }

  /** Whether the rows so far have many groups, of which most would be dropped. */
  public final boolean isPromising() {
    double cutoff = discounted(cutoff());
    int used = 0;
    int surviving = 0;
    for (int bucket = 0; bucket < upper.length; bucket++) {
      if (isUsed(bucket)) {
        used++;
        surviving += upperBound(bucket) >= cutoff ? 1 : 0;
      }
    }
    return used >= Math.min(MIN_USED_BUCKETS, upper.length / 2)
        && surviving <= MAX_SURVIVING_SHARE * used;
  }

  abstract boolean isUsed(int bucket);

  abstract double upperBound(int bucket);

  /** Each is of another group. */
  abstract DoubleStream lowerBounds();

  /** A cutoff of the first rows, less what may be due to chance. */
  abstract double discounted(double cutoff);

  final int bucketOf(long hash) {
    return Candidates.bucketOf(hash, upper.length);
  }

  private double cutoff() {
    double[] ascending = lowerBounds().sorted().toArray();
    return ascending.length < k ? Double.NEGATIVE_INFINITY : ascending[ascending.length - k];
  }
}
