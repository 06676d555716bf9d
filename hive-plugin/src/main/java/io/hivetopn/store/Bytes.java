package io.hivetopn.store;

/** Order and hash of byte ranges, eight bytes at a time. */
public final class Bytes {
  private Bytes() {}

  /** Compares as the shuffle does: unsigned, and a range before its extensions. */
  public static int compare(byte[] a, int aFrom, int aLength, byte[] b, int bFrom, int bLength) {
    int common = Math.min(aLength, bLength);
    int i = 0;
    for (; i + Long.BYTES <= common; i += Long.BYTES) {
      long x = word(a, aFrom + i);
      long y = word(b, bFrom + i);
      if (x != y) {
        return Long.compareUnsigned(x, y);
      }
    }
    for (; i < common; i++) {
      if (a[aFrom + i] != b[bFrom + i]) {
        return (a[aFrom + i] & 0xff) - (b[bFrom + i] & 0xff);
      }
    }
    return aLength - bLength;
  }

  /** How many bytes, up to the limit, both ranges start with. */
  public static int commonLength(byte[] a, int aFrom, byte[] b, int bFrom, int limit) {
    int same = 0;
    while (same < limit && a[aFrom + same] == b[bFrom + same]) {
      same++;
    }
    return same;
  }

  /** The first eight bytes, as a number that is smaller only if the range compares as smaller. */
  public static long prefix(byte[] bytes, int from, int length) {
    return head(bytes, from, length) ^ Long.MIN_VALUE;
  }

  /** Eight bytes, big-endian. A wrapping ByteBuffer is not always optimized away. */
  public static long word(byte[] bytes, int from) {
    return ((long) halfWord(bytes, from) << 32) | (halfWord(bytes, from + 4) & 0xffffffffL);
  }

  private static int halfWord(byte[] bytes, int from) {
    return (bytes[from] << 24)
        | ((bytes[from + 1] & 0xff) << 16)
        | ((bytes[from + 2] & 0xff) << 8)
        | (bytes[from + 3] & 0xff);
  }

  public static long hash(byte[] bytes, int from, int length) {
    long hash = length;
    for (int i = 0; i < length; i += Long.BYTES) {
      hash = mix(hash + head(bytes, from + i, length - i));
    }
    return hash;
  }

  /** Spreads every bit of the input over the result, so that runs of keys do not cluster. */
  public static long mix(long value) {
    long x = (value ^ (value >>> 32)) * 0x9e3779b97f4a7c15L;
    x = (x ^ (x >>> 32)) * 0x9e3779b97f4a7c15L;
    return x ^ (x >>> 32);
  }

  /** Up to eight bytes, big-endian and padded with zeros. */
  private static long head(byte[] bytes, int from, int length) {
    if (length >= Long.BYTES) {
      return word(bytes, from);
    }
    if (from + Long.BYTES <= bytes.length) {
      return word(bytes, from) & ~(-1L >>> (Byte.SIZE * length));
    }
    long head = 0;
    for (int i = 0; i < length; i++) {
      head |= (bytes[from + i] & 0xffL) << (Long.SIZE - Byte.SIZE * (i + 1));
    }
    return head;
  }
}
