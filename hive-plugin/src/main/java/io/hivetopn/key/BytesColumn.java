package io.hivetopn.key;

import io.hivetopn.store.Bytes;
import io.hivetopn.store.GroupKey;
import io.hivetopn.store.Slice;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Strings and binaries. Serialized, they end in a 0, and a 0 or 1 within is written as 1, 1 or 1,
 * 2.
 */
final class BytesColumn extends KeyColumn {
  private static final int END = 0;
  private static final int ESCAPE = 1;

  @SuppressWarnings("unused") // Keeps the compiler from dropping the loads.
  private int loaded;

  private final TypeInfo type;

  BytesColumn(TypeInfo type, int index, Direction direction) {
    super(index, direction);
    this.type = type;
  }

  @Override
  void ascendingPrefixes(ColumnVector vector, int[] rows, int size, long[] prefixes) {
    BytesColumnVector text = (BytesColumnVector) vector;
    for (int i = 0; i < size; i++) {
      int row = rows[i];
      // A null's place in the vector may point at nothing.
      if (!isNull(text, row)) {
        prefixes[row] = Bytes.prefix(text.vector[row], text.start[row], text.length[row]);
      }
    }
  }

  @Override
  long ascendingPrefix(byte[] serialized, int from) {
    byte[] head = new byte[Long.BYTES];
    int at = from;
    for (int i = 0; i < head.length && direction.read(serialized, at) != END; i++) {
      int b = direction.read(serialized, at++);
      head[i] = (byte) (b == ESCAPE ? direction.read(serialized, at++) - 1 : b);
    }
    return Bytes.prefix(head, 0, head.length);
  }

  @Override
  int compareValue(ColumnVector vector, int row, Slice serialized) {
    BytesColumnVector text = (BytesColumnVector) vector;
    byte[] value = text.vector[row];
    byte[] other = serialized.bytes();
    int common = commonWords(value, text.start[row], text.length[row], serialized);
    int at = serialized.from() + common;
    for (int i = common; i < text.length[row]; i++) {
      int b = direction.read(other, at++);
      if (b == END) {
        return 1;
      }
      if (b == ESCAPE) {
        b = direction.read(other, at++) - 1;
      }
      int difference = (value[text.start[row] + i] & 0xff) - b;
      if (difference != 0) {
        return difference;
      }
    }
    serialized.skip(at + 1 - serialized.from());
    return direction.read(other, at) == END ? 0 : -1;
  }

  @Override
  void appendValue(ColumnVector vector, int row, KeyBuffer buffer) {
    BytesColumnVector text = (BytesColumnVector) vector;
    buffer.append(text.length[row]);
    buffer.append(text.vector[row], text.start[row], text.length[row]);
  }

  @Override
  void nameGroup(ColumnVector vector, int row, KeyBuffer buffer, GroupKey key) {
    BytesColumnVector text = (BytesColumnVector) vector;
    key.setBytes(text.vector[row], text.start[row], text.length[row]);
  }

  /**
   * Brings the rows' values into the cache. Those of a dictionary lie far apart, and here their
   * loads overlap.
   */
  void load(ColumnVector vector, int[] rows, int size) {
    BytesColumnVector text = (BytesColumnVector) vector;
    int sum = 0;
    for (int i = 0; i < size && !text.isRepeating; i++) {
      int row = rows[i];
      if (!isNull(text, row) && text.length[row] > 0) {
        sum +=
            text.vector[row][text.start[row]]
                + text.vector[row][text.start[row] + text.length[row] - 1];
      }
    }
    loaded = sum;
  }

  /** The length of the run of equal eight-byte words, free of escapes, that both start with. */
  private int commonWords(byte[] value, int from, int length, Slice serialized) {
    int limit = Math.min(length, serialized.length());
    int common = 0;
    for (; common + Long.BYTES <= limit; common += Long.BYTES) {
      long word = Bytes.word(value, from + common);
      long other = Bytes.word(serialized.bytes(), serialized.from() + common) ^ direction.mask;
      boolean hasByteBelowTwo = ((word - 0x0202020202020202L) & ~word & 0x8080808080808080L) != 0;
      if (word != other || hasByteBelowTwo) {
        break;
      }
    }
    return common;
  }

  @Override
  void readValue(byte[] serialized, int from, int to, ColumnVector vector, int row) {
    int plain = from;
    while (!direction.descending && (serialized[plain] & 0xff) > ESCAPE) {
      plain++;
    }
    if (plain == to - 1) {
      Vectors.setText((BytesColumnVector) vector, row, serialized, from, plain - from, type);
      return;
    }
    byte[] text = new byte[to - 1 - from];
    int length = 0;
    for (int at = from; at < to - 1; ) {
      int b = direction.read(serialized, at++);
      text[length++] = (byte) (b == ESCAPE ? direction.read(serialized, at++) - 1 : b);
    }
    Vectors.setText((BytesColumnVector) vector, row, text, 0, length, type);
  }
}
