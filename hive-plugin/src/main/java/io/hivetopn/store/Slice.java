package io.hivetopn.store;

import java.util.Arrays;

/** A reusable view of bytes that someone else owns. */
public final class Slice {
  private static final byte[] EMPTY = {};

  private byte[] bytes = EMPTY;
  private int from;
  private int length;

  public static Slice of(byte[] bytes) {
    Slice whole = new Slice();
    whole.set(bytes, 0, bytes.length);
    return whole;
  }

  public void set(byte[] bytes, int from, int length) {
    this.bytes = bytes;
    this.from = from;
    this.length = length;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int from() {
    return from;
  }

  public int length() {
    return length;
  }

  public byte[] copy() {
    return Arrays.copyOfRange(bytes, from, from + length);
  }

  /** Drops bytes from the front. */
  public void skip(int count) {
    from += count;
    length -= count;
  }
}
