package io.hivetopn.exec;

import io.hivetopn.core.PartitionKey;
import io.hivetopn.core.Slice;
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
  int compareValue(ColumnVector vector, int row, Slice serialized) {
    long other =
        isBoolean
            ? direction.read(serialized.bytes(), serialized.from())
            : direction.readSigned(serialized.bytes(), serialized.from(), width);
    serialized.skip(width);
    return Long.compare(value(vector, row), other);
  }

  @Override
  void appendValue(ColumnVector vector, int row, KeyBuffer buffer) {
    buffer.append(value(vector, row));
  }

  @Override
  void namePartition(ColumnVector vector, int row, KeyBuffer buffer, PartitionKey key) {
    key.setWord(value(vector, row));
  }
}
