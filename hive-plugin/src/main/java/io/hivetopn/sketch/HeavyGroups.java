package io.hivetopn.sketch;

import static java.util.stream.Collectors.toList;

import io.hivetopn.store.GroupKey;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Adds up positive weights of the heaviest groups, by their whole keys. A weight is never too high,
 * but lacks the rows from before its group took its slot.
 *
 * <p>Each group has one slot, by its hash. The rows of other groups vote against the one that holds
 * it, as in Boyer and Moore's majority vote, so a group with most of a slot's weight ends up there.
 */
final class HeavyGroups {
  /** On average. A key that would go beyond it is not tracked. */
  private static final int KEY_BYTES_PER_SLOT = 128;

  private static final byte[] NO_KEY = {};

  private final long[] hashes;
  private final byte[][] keys;
  private final double[] weights;

  /** The holder's weight, less that of the others since it came. Never negative. */
  private final double[] leads;

  private long freeKeyBytes;

  /** With a power of two of slots. */
  HeavyGroups(int slots) {
    hashes = new long[slots];
    keys = new byte[slots][];
    Arrays.fill(keys, NO_KEY);
    weights = new double[slots];
    leads = new double[slots];
    freeKeyBytes = (long) slots * KEY_BYTES_PER_SLOT;
  }

  void add(long hash, GroupKey key, double weight) {
    // The low half of the hash has chosen the bucket.
    int slot = (int) (hash >>> Integer.SIZE) & (hashes.length - 1);
    if (hashes[slot] == hash && key.isSavedAs(keys[slot])) {
      weights[slot] += weight;
      leads[slot] += weight;
    } else if (leads[slot] >= weight) {
      leads[slot] -= weight;
    } else if (key.savedLength() <= freeKeyBytes + keys[slot].length) {
      freeKeyBytes += keys[slot].length - key.savedLength();
      hashes[slot] = hash;
      keys[slot] = key.save();
      weights[slot] = weight;
      leads[slot] = weight - leads[slot];
    }
  }

  /** Their hashes differ, and so do their groups. */
  IntStream slotsInUse() {
    return IntStream.range(0, hashes.length).filter(slot -> weights[slot] > 0);
  }

  long hash(int slot) {
    return hashes[slot];
  }

  double weight(int slot) {
    return weights[slot];
  }

  byte[] encodeHeaviest(int groups) {
    List<Integer> heaviest =
        slotsInUse()
            .boxed()
            .sorted(Comparator.comparingDouble(slot -> -weights[slot]))
            .limit(groups)
            .collect(toList());
    int fixedBytes = Long.BYTES + Double.BYTES + Integer.BYTES;
    ByteBuffer out =
        ByteBuffer.allocate(
            heaviest.stream().mapToInt(slot -> fixedBytes + keys[slot].length).sum());
    for (int slot : heaviest) {
      out.putLong(hashes[slot]).putDouble(weights[slot]).putInt(keys[slot].length).put(keys[slot]);
    }
    return out.array();
  }

  void merge(ByteBuffer encoded) {
    GroupKey key = new GroupKey();
    while (encoded.hasRemaining()) {
      long hash = encoded.getLong();
      double weight = encoded.getDouble();
      byte[] saved = new byte[encoded.getInt()];
      encoded.get(saved);
      key.setBytes(saved, 0, saved.length);
      add(hash, key, weight);
    }
  }
}
