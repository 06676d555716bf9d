package io.hivetopn.shuffle;

import io.hivetopn.store.Bytes;
import java.io.IOException;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinaryUtils;
import org.apache.hadoop.io.WritableUtils;

/**
 * A place in sorted rows, as {@link BlockBuilder} lays them out. Runs compare by their current
 * keys.
 */
class Run implements Comparable<Run> {
  private static final byte[] NO_ROWS = {};

  byte[] bytes = NO_ROWS;
  int rowFrom;
  int keyFrom;
  int keyLength;
  int valueLength;

  /** The key's first 24 bytes, which decide most comparisons. Set by {@link #advance}. */
  private long head;

  private long neck;
  private long chest;

  /** Goes to the row that starts there. */
  final void moveTo(byte[] rows, int from) {
    bytes = rows;
    rowFrom = from;
    keyLength = (int) LazyBinaryUtils.readVLongFromByteArray(rows, from);
    int second = from + WritableUtils.decodeVIntSize(rows[from]);
    valueLength = (int) LazyBinaryUtils.readVLongFromByteArray(rows, second);
    keyFrom = second + WritableUtils.decodeVIntSize(rows[second]);
  }

  /** Goes to the first row of a block, which nobody may change afterwards. */
  final void enter(byte[] block) {
    moveTo(block, 0);
    readHead();
  }

  /** Goes to the next row of the block, if there is one. */
  boolean advance() throws IOException {
    if (rowFrom + rowLength() == bytes.length) {
      return false;
    }
    moveTo(bytes, rowFrom + rowLength());
    readHead();
    return true;
  }

  final int valueFrom() {
    return keyFrom + keyLength;
  }

  final int rowLength() {
    return valueFrom() + valueLength - rowFrom;
  }

  @Override
  public final int compareTo(Run other) {
    if (head != other.head) {
      return head < other.head ? -1 : 1;
    }
    if (neck != other.neck) {
      return neck < other.neck ? -1 : 1;
    }
    return chest != other.chest
        ? Long.compare(chest, other.chest)
        : Bytes.compare(bytes, keyFrom, keyLength, other.bytes, other.keyFrom, other.keyLength);
  }

  private void readHead() {
    head = Bytes.prefix(bytes, keyFrom, keyLength);
    neck = wordAt(Long.BYTES);
    chest = wordAt(2 * Long.BYTES);
  }

  private long wordAt(int offset) {
    return keyLength > offset
        ? Bytes.prefix(bytes, keyFrom + offset, keyLength - offset)
        : Long.MIN_VALUE;
  }
}
