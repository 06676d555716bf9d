package io.hivetopn.store;

import java.util.Arrays;

/**
 * Remembers hashes, so that a key that comes again and again is stored once. It forgets them all
 * when it is half full, and two keys may share one: a caller must be right either way.
 */
public final class Fingerprints {
  private static final int MIN_SLOTS = 16;
  private static final int MAX_SLOTS = 1 << 20;
  private static final long EMPTY = 0;

  private final long[] slots;
  private int size;

  /** With room for so many, if they fit in so many bytes. */
  public Fingerprints(long wanted, long maxBytes) {
    long fit = Math.min(Math.min(4 * wanted, MAX_SLOTS), maxBytes / Long.BYTES);
    slots = new long[Integer.highestOneBit((int) Math.max(MIN_SLOTS, fit))];
  }

  /** Returns whether it is new. */
  public boolean add(long fingerprint) {
    long hash = Bytes.mix(fingerprint + 1);
    int at = (int) hash & (slots.length - 1);
    for (; slots[at] != EMPTY; at = (at + 1) & (slots.length - 1)) {
      if (slots[at] == hash) {
        return false;
      }
    }
    slots[at] = hash;
    if (++size > slots.length / 2) {
      clear();
    }
    return true;
  }

  public void clear() {
    Arrays.fill(slots, EMPTY);
    size = 0;
  }

  public long sizeInBytes() {
    return (long) Long.BYTES * slots.length;
  }
}
