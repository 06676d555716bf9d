package io.hivetopn.key;

import io.hivetopn.store.GroupKey;
import io.hivetopn.store.Slice;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;

/** Integers, dates, booleans and intervals of months. */
final class IntegerColumn extends KeyColumn {
  private final boolean isBoolean;
  private final int width;

  IntegerColumn(PrimitiveTypeInfo type, int index, Direction direction) {
    super(index, direction);
    isBoolean = type.getPrimitiveCategory() == PrimitiveCategory.BOOLEAN;
    width = SerializedField.widthOf(type);
  }

  /** Vector arithmetic can leave a long outside its type's range, which the sink then cuts off. */
  long value(ColumnVector vector, int row) {
    long value = ((LongColumnVector) vector).vector[row];
    if (isBoolean) {
      return value == 0 ? 1 : 2;
    }
    int unusedBits = Long.SIZE - Byte.SIZE * width;
    return (value << unusedBits) >> unusedBits;
  }

  @Override
  void ascendingPrefixes(ColumnVector vector, int[] rows, int size, long[] prefixes) {
    for (int i = 0; i < size; i++) {
      prefixes[rows[i]] = value(vector, rows[i]);
    }
  }

  @Override
  long ascendingPrefix(byte[] serialized, int from) {
    return isBoolean
        ? direction.read(serialized, from)
        : direction.readSigned(serialized, from, width);
  }

  @Override
  int compareValue(ColumnVector vector, int row, Slice serialized) {
    long other = ascendingPrefix(serialized.bytes(), serialized.from());
    serialized.skip(width);
    return Long.compare(value(vector, row), other);
  }

  @Override
  void appendValue(ColumnVector vector, int row, KeyBuffer buffer) {
    buffer.append(value(vector, row));
  }

  @Override
  void nameGroup(ColumnVector vector, int row, KeyBuffer buffer, GroupKey key) {
    key.setWord(value(vector, row));
  }

  @Override
  void readValue(byte[] serialized, int from, int to, ColumnVector vector, int row) {
    ((LongColumnVector) vector).vector[row] =
        ascendingPrefix(serialized, from) - (isBoolean ? 1 : 0);
  }
}
