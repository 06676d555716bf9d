package io.hivetopn.sketch;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The buckets whose groups can be in the answer, as one bit for each. */
public final class Candidates {
  private final byte[] bits;

  Candidates(int buckets, IntPredicate survives) {
    bits = new byte[buckets / Byte.SIZE];
    IntStream.range(0, buckets)
        .filter(survives)
        .forEach(bucket -> bits[bucket / Byte.SIZE] |= (byte) (1 << (bucket % Byte.SIZE)));
  }

  /** From what {@link #encode} gave. */
  public Candidates(byte[] encoded) {
    bits = encoded;
  }

  static int bucketOf(long hash, int buckets) {
    return (int) hash & (buckets - 1);
  }

  public boolean contain(long hash) {
    int bucket = bucketOf(hash, bits.length * Byte.SIZE);
    return (bits[bucket >>> 3] & (1 << (bucket & 7))) != 0;
  }

  public byte[] encode() {
    return bits;
  }
}
