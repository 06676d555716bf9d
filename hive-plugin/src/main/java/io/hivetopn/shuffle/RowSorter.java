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

  /** Fewer are sorted faster by comparing them than by counting their bytes. */
  private static final int MIN_ROWS_TO_COUNT = 256;

  private static final int TIES_LOADED_TOGETHER = 32;

  private final byte[] buffer;
  private final long[] entries;
  private final long[] spare;
  private final int[] starts = new int[1 << Byte.SIZE];
  private final Run first = new Run();
  private final Run row = new Run();

  @SuppressWarnings("unused") // Keeps the compiler from dropping the loads.
  private int loaded;

  /**
   * For entries that each have a row's place in their lowest bits. No key may start with another.
   *
   * @param spare room for as many entries, which it overwrites
   */
  RowSorter(byte[] buffer, long[] entries, long[] spare) {
    this.spare = spare;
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
    sortByDigits(from, to);
    for (int start = from, i = from + 1; i <= to; i++) {
      if ((i - from) % TIES_LOADED_TOGETHER == 1) {
        loadTies(i, Math.min(to, i + TIES_LOADED_TOGETHER));
      }
      if (i == to || !tie(i, start)) {
        sort(start, i, shared + DIGIT_BYTES);
        start = i;
      }
    }
  }

  private boolean tie(int one, int other) {
    return (entries[one] ^ entries[other]) >>> PLACE_BITS == 0;
  }

  /** A radix sort, which passes over the bytes that all digits share. */
  private void sortByDigits(int from, int to) {
    if (to - from < MIN_ROWS_TO_COUNT) {
      Arrays.sort(entries, from, to);
      return;
    }
    long differing = 0;
    for (int i = from; i < to; i++) {
      differing |= entries[i] ^ entries[from];
    }
    for (int shift = PLACE_BITS; shift < Long.SIZE; shift += Byte.SIZE) {
      if ((byte) (differing >>> shift) != 0) {
        sortByByte(from, to, shift);
      }
    }
  }

  /** Keeps the order of those that share the byte. */
  private void sortByByte(int from, int to, int shift) {
    Arrays.fill(starts, 0);
    for (int i = from; i < to; i++) {
      starts[byteOf(entries[i], shift)]++;
    }
    for (int value = 0, end = from; value < starts.length; value++) {
      end += starts[value];
      starts[value] = end - starts[value];
    }
    for (int i = from; i < to; i++) {
      spare[starts[byteOf(entries[i], shift)]++] = entries[i];
    }
    System.arraycopy(spare, from, entries, from, to - from);
  }

  /** Digits are signed, so the negative ones come first. */
  private static int byteOf(long entry, int shift) {
    return (int) ((entry ^ Long.MIN_VALUE) >>> shift) & 0xff;
  }

  /**
   * Brings the rows that the next digit must tell apart into the cache. Here their loads overlap.
   */
  private void loadTies(int from, int to) {
    for (int i = from; i < to; i++) {
      if (tie(i - 1, i)) {
        loaded += buffer[placeOf(entries[i - 1])] + buffer[placeOf(entries[i])];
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
