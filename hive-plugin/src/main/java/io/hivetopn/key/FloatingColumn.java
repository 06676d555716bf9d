package io.hivetopn.key;

import io.hivetopn.store.Slice;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;

/** Floats and doubles: −0.0 sorts before 0.0, and NaN after everything. */
final class FloatingColumn extends KeyColumn {
  private final int width;

  FloatingColumn(PrimitiveTypeInfo type, int index, Direction direction) {
    super(index, direction);
    width = SerializedField.widthOf(type);
  }

  @Override
  void ascendingPrefixes(ColumnVector vector, int[] rows, int size, long[] prefixes) {
    for (int i = 0; i < size; i++) {
      prefixes[rows[i]] = sortableBits(vector, rows[i]);
    }
  }

  @Override
  long ascendingPrefix(byte[] serialized, int from) {
    return direction.readSigned(serialized, from, width);
  }

  @Override
  int compareValue(ColumnVector vector, int row, Slice serialized) {
    long other = ascendingPrefix(serialized.bytes(), serialized.from());
    serialized.skip(width);
    return Long.compare(sortableBits(vector, row), other);
  }

  @Override
  void appendValue(ColumnVector vector, int row, KeyBuffer buffer) {
    buffer.append(sortableBits(vector, row));
  }

  /** The number's bits, with the magnitude of a negative one inverted. */
  private long sortableBits(ColumnVector vector, int row) {
    double value = ((DoubleColumnVector) vector).vector[row];
    if (width == Float.BYTES) {
      int bits = Float.floatToIntBits((float) value);
      return bits ^ ((bits >> 31) & Integer.MAX_VALUE);
    }
    long bits = Double.doubleToLongBits(value);
    return bits ^ ((bits >> 63) & Long.MAX_VALUE);
  }

  @Override
  void readValue(byte[] serialized, int from, int to, ColumnVector vector, int row) {
    long bits = ascendingPrefix(serialized, from);
    ((DoubleColumnVector) vector).vector[row] =
        width == Float.BYTES
            ? Float.intBitsToFloat((int) (bits < 0 ? bits ^ Integer.MAX_VALUE : bits))
            : Double.longBitsToDouble(bits < 0 ? bits ^ Long.MAX_VALUE : bits);
  }
}
