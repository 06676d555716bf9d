package io.hivetopn.sketch;

import io.hivetopn.store.GroupKey;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Adds up positive weights of the heaviest groups, by their whole keys. A weight is never too high,
 * but lacks the rows from before its group took its slot.
 *
 * <p>Each group has one slot, by its hash. The rows of other groups vote against the one that holds
 * it, as in Boyer and Moore's majority vote, so a group with most of a slot's weight ends up there.
 *
 * <p>The first groups to grow heavy can also have a bitmap of <i>marks</i>. Like a weight, it may
 * lack some of its group's, but has none of another.
 */
final class HeavyGroups {
  /** On average. A key that would go beyond it is not tracked. */
  private static final int KEY_BYTES_PER_SLOT = 128;

  /** Lighter groups come and go, and would use up the bitmaps. */
  private static final int MIN_WEIGHT_TO_MARK = 8;

  static final int NO_SLOT = -1;

  private static final byte[] NO_KEY = {};

  private final long[] hashes;
  private final byte[][] keys;
  private final double[] weights;

  /** The holder's weight, less that of the others since it came. Never negative. */
  private final double[] leads;

  private final @Nullable BitSet[] marks;
  private int freeBitmaps;
  private long freeKeyBytes;

  /** With a power of two of slots. */
  HeavyGroups(int slots, int bitmaps) {
    marks = new BitSet[slots];
    freeBitmaps = bitmaps;
    hashes = new long[slots];
    keys = new byte[slots][];
    Arrays.fill(keys, NO_KEY);
    weights = new double[slots];
    leads = new double[slots];
    freeKeyBytes = (long) slots * KEY_BYTES_PER_SLOT;
  }

  /** Returns the group's slot, or {@link #NO_SLOT} if another group holds it. */
  int add(long hash, GroupKey key, double weight) {
    // The low half of the hash has chosen the bucket.
    int slot = (int) (hash >>> Integer.SIZE) & (hashes.length - 1);
    if (hashes[slot] == hash && key.isSavedAs(keys[slot])) {
      weights[slot] += weight;
      leads[slot] += weight;
      return slot;
    }
    if (leads[slot] >= weight) {
      leads[slot] -= weight;
    } else if (key.savedLength() <= freeKeyBytes + keys[slot].length) {
      freeKeyBytes += keys[slot].length - key.savedLength();
      hashes[slot] = hash;
      keys[slot] = key.save();
      weights[slot] = weight;
      leads[slot] = weight - leads[slot];
      freeBitmaps += marks[slot] == null ? 0 : 1;
      marks[slot] = null;
      return slot;
    }
    return NO_SLOT;
  }

  void mark(int slot, int bit) {
    BitSet bitmap = bitmapOf(slot);
    if (bitmap != null) {
      bitmap.set(bit);
    }
  }

  int countMarks(int slot) {
    return marks[slot] == null ? 0 : marks[slot].cardinality();
  }

  private @Nullable BitSet bitmapOf(int slot) {
    if (marks[slot] == null && freeBitmaps > 0 && weights[slot] >= MIN_WEIGHT_TO_MARK) {
      freeBitmaps--;
      marks[slot] = new BitSet();
    }
    return marks[slot];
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

  /** Their slots. */
  IntStream heaviest(int groups) {
    return slotsInUse()
        .boxed()
        .sorted(Comparator.comparingDouble(slot -> -weights[slot]))
        .limit(groups)
        .mapToInt(slot -> slot);
  }

  byte[] encodeHeaviest(int groups) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    heaviest(groups)
        .mapToObj(this::encode)
        .forEachOrdered(bytes -> out.write(bytes, 0, bytes.length));
    return out.toByteArray();
  }

  private byte[] encode(int slot) {
    byte[] key = keys[slot];
    byte[] bitmap = marks[slot] == null ? new byte[0] : marks[slot].toByteArray();
    return ByteBuffer.allocate(
            Long.BYTES + Double.BYTES + 2 * Integer.BYTES + key.length + bitmap.length)
        .putLong(hashes[slot])
        .putDouble(weights[slot])
        .putInt(key.length)
        .put(key)
        .putInt(bitmap.length)
        .put(bitmap)
        .array();
  }

  void merge(ByteBuffer encoded) {
    GroupKey key = new GroupKey();
    while (encoded.hasRemaining()) {
      long hash = encoded.getLong();
      double weight = encoded.getDouble();
      byte[] saved = readBytes(encoded);
      BitSet more = BitSet.valueOf(readBytes(encoded));
      key.setBytes(saved, 0, saved.length);
      int slot = add(hash, key, weight);
      BitSet bitmap = slot == NO_SLOT || more.isEmpty() ? null : bitmapOf(slot);
      if (bitmap != null) {
        bitmap.or(more);
      }
    }
  }

  private static byte[] readBytes(ByteBuffer encoded) {
    byte[] bytes = new byte[encoded.getInt()];
    encoded.get(bytes);
    return bytes;
  }
}
