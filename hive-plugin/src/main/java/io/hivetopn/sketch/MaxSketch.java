package io.hivetopn.sketch;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** For {@code max}. Some group of each bucket reaches its bound, so no key has to be kept. */
public final class MaxSketch extends Sketch {
  public MaxSketch(int k, int buckets) {
    super(k, buckets);
    Arrays.fill(upper, Double.NEGATIVE_INFINITY);
  }

  @Override
  public boolean add(long hash, double value) {
    raise(bucketOf(hash), value);
    return false;
  }

  @Override
  public byte[] encode() {
    ByteBuffer out = ByteBuffer.allocate(Integer.BYTES + upper.length * Double.BYTES);
    out.putInt(upper.length).asDoubleBuffer().put(upper);
    return out.array();
  }

  @Override
  public void merge(ByteBuffer encoded) {
    for (int bucket = 0, buckets = encoded.getInt(); bucket < buckets; bucket++) {
      raise(bucket, encoded.getDouble());
    }
  }

  @Override
  boolean isUsed(int bucket) {
    return upper[bucket] > Double.NEGATIVE_INFINITY;
  }

  @Override
  double upperBound(int bucket) {
    return upper[bucket];
  }

  @Override
  DoubleStream lowerBounds() {
    return Arrays.stream(upper).filter(Double::isFinite);
  }

  @Override
  double discounted(double cutoff) {
    return cutoff;
  }

  private void raise(int bucket, double value) {
    if (value > upper[bucket]) {
      upper[bucket] = value;
    }
  }
}
