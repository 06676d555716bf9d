package io.hivetopn.shuffle;

import io.hivetopn.store.Bytes;
import java.util.Arrays;

/**
 * Sorts the rows of a buffer by their keys, five bytes at a time. Those bytes and the row's place
 * make one long, so the sort compares numbers that lie side by side and seldom looks at a row.
 */
final class RowSorter {
  /** So a buffer has at most 16 MiB. */
  static final int PLACE_BITS = 24;

  private static final long PLACE_MASK = (1 << PLACE_BITS) - 1;
  private static final int DIGIT_BYTES = (Long.SIZE - PLACE_BITS) / Byte.SIZE;

  private final byte[] buffer;
  private final long[] entries;
  private final Run first = new Run();
  private final Run row = new Run();

  /**
   * For entries that each have a row's place in their lowest bits. No key may start with another.
   */
  RowSorter(byte[] buffer, long[] entries) {
    this.buffer = buffer;
    this.entries = entries;
  }

  static int placeOf(long entry) {
    return (int) (entry & PLACE_MASK);
  }

  /** For keys that are known to agree in so many bytes. */
  void sort(int from, int to, int known) {
    int shared = to - from < 2 ? -1 : sharedBytes(from, to, known);
    if (shared < 0) {
      return;
    }
    for (int i = from; i < to; i++) {
      row.moveTo(buffer, placeOf(entries[i]));
      long digit = Bytes.prefix(buffer, row.keyFrom + shared, row.keyLength - shared);
      entries[i] = (digit & ~PLACE_MASK) | row.rowFrom;
    }
    Arrays.sort(entries, from, to);
    for (int start = from, i = from + 1; i <= to; i++) {
      if (i == to || (entries[i] ^ entries[start]) >>> PLACE_BITS != 0) {
        sort(start, i, shared + DIGIT_BYTES);
        start = i;
      }
    }
  }

  /** How many bytes all these keys start with, or -1 if they are equal. */
  private int sharedBytes(int from, int to, int known) {
    first.moveTo(buffer, placeOf(entries[from]));
    int shared = first.keyLength;
    for (int i = from + 1; i < to && shared > known; i++) {
      row.moveTo(buffer, placeOf(entries[i]));
      shared =
          known
              + Bytes.commonLength(
                  buffer, first.keyFrom + known, buffer, row.keyFrom + known, shared - known);
    }
    return shared >= first.keyLength ? -1 : shared;
  }
}
