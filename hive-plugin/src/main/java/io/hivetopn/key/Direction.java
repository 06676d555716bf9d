package io.hivetopn.key;

import java.io.Serializable;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/**
 * How a key column sorts, and what that does to its bytes: each value follows a marker of null or
 * not null, and a descending column has every bit inverted.
 */
public final class Direction implements Serializable {
  private static final long serialVersionUID = 1L;

  public final boolean descending;
  public final boolean nullsFirst;

  /** Turns a serialized byte or word back into its ascending form, by exclusive or. */
  final int mask;

  /** The marker before a value, in ascending form; a null has the other of 0 and 1. */
  final int valueMarker;

  public Direction(boolean descending, boolean nullsFirst) {
    this.descending = descending;
    this.nullsFirst = nullsFirst;
    mask = descending ? -1 : 0;
    valueMarker = nullsFirst == descending ? 0 : 1;
  }

  public static Direction of(ReduceSinkDesc sink, int key) {
    return new Direction(
        sink.getOrder().charAt(key) == '-', sink.getNullOrder().charAt(key) == 'a');
  }

  /** The byte at this place, in ascending form and unsigned. */
  int read(byte[] bytes, int at) {
    return (bytes[at] ^ mask) & 0xff;
  }

  /** A big-endian number of up to eight bytes, in ascending form. */
  long read(byte[] bytes, int at, int width) {
    long number = 0;
    for (int i = 0; i < width; i++) {
      number = (number << Byte.SIZE) | read(bytes, at + i);
    }
    return number;
  }

  /** A two's complement number, which is serialized with its sign flipped. */
  long readSigned(byte[] bytes, int at, int width) {
    return read(bytes, at, width) - (1L << (Byte.SIZE * width - 1));
  }

  boolean isNull(byte[] bytes, int at) {
    return read(bytes, at) != valueMarker;
  }
}
