package io.hivetopn.benchmarks.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.hive.common.util.Murmur3;

/** Families of distinct group keys that a weak hash table would crowd together. */
public enum GroupKeys {
  /** The integers from 0. */
  SEQUENTIAL,
  /** Strings that differ only after 100 bytes. */
  LONG_PREFIX,
  /** Integers that all have one hash under Hive's bucketing version 2, which is Murmur3. */
  SAME_MURMUR_HASH,
  /** Strings that all have one hash under Hive's bucketing version 1, which is Java's. */
  SAME_JAVA_HASH;

  private static final int MURMUR_C1 = 0xcc9e2d51;
  private static final int MURMUR_C2 = 0x1b873593;
  private static final int MURMUR_C1_INVERSE = inverse(MURMUR_C1);
  private static final int MURMUR_C2_INVERSE = inverse(MURMUR_C2);

  /** Bits of the largest n. */
  private static final int BITS = 20;

  /** Whether a key is the eight bytes of a {@code bigint}. */
  boolean areIntegers() {
    return this == SEQUENTIAL || this == SAME_MURMUR_HASH;
  }

  byte[] key(int n) {
    return switch (this) {
      case SEQUENTIAL -> Longs.toByteArray(n);
      case LONG_PREFIX -> ("p".repeat(100) + (n + (1 << BITS))).getBytes(UTF_8);
      case SAME_MURMUR_HASH -> cancellingBlocks(n);
      case SAME_JAVA_HASH ->
          Integer.toBinaryString(n + (1 << BITS))
              .replace("0", "Aa")
              .replace("1", "BB")
              .getBytes(UTF_8);
    };
  }

  /**
   * The block n, and then the block that scrambles to Murmur3's state after n, and so zeroes it.
   */
  private static byte[] cancellingBlocks(int n) {
    int scrambled = Integer.rotateLeft(n * MURMUR_C1, 15) * MURMUR_C2;
    int state = Integer.rotateLeft(Murmur3.DEFAULT_SEED ^ scrambled, 13) * 5 + 0xe6546b64;
    int second = Integer.rotateRight(state * MURMUR_C2_INVERSE, 15) * MURMUR_C1_INVERSE;
    return ByteBuffer.allocate(Long.BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(n)
        .putInt(second)
        .array();
  }

  private static int inverse(int odd) {
    return BigInteger.valueOf(odd).modInverse(BigInteger.ONE.shiftLeft(Integer.SIZE)).intValue();
  }
}
