package io.hivetopn.shuffle;

import io.hivetopn.key.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinaryUtils;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.WritableUtils;

/** Fills a batch with the values of many rows, a column at a time. Texts stay in their blocks. */
final class ValueReader {
  private static final int ROWS = VectorizedRowBatch.DEFAULT_SIZE;

  private final TypeInfo[] types;
  private final PrimitiveCategory[] categories;
  private final int firstColumn;

  /** For each row, its block and how far it has been read. */
  private final byte[][] blocks;

  private final int[] places;
  private final byte[] flags = new byte[ROWS];

  /** The rows whose value in a column is not NULL. */
  private final int[] present = new int[ROWS];

  private final HiveDecimalWritable decimal = new HiveDecimalWritable();

  /**
   * For the columns of a batch from this one on, of types that {@link ValueFormat#covers}.
   *
   * @param places where the caller will say that each row's value starts in its block
   */
  ValueReader(TypeInfo[] types, int firstColumn, byte[][] blocks, int[] places) {
    this.types = types;
    categories = ValueFormat.categoriesOf(types);
    this.firstColumn = firstColumn;
    this.blocks = blocks;
    this.places = places;
  }

  /** Reads these rows into a batch that has been reset. */
  void read(VectorizedRowBatch batch, int from, int to) {
    for (int column = 0; column < types.length; column++) {
      ColumnVector vector = batch.cols[firstColumn + column];
      read(column, vector, readFlags(column, vector, from, to));
    }
  }

  /** Marks the column's NULLs, and returns the number of its other values. */
  private int readFlags(int column, ColumnVector vector, int from, int to) {
    int bit = 1 << (column % ValueFormat.COLUMNS_PER_FLAGS);
    for (int row = from; row < to && bit == 1; row++) {
      flags[row] = blocks[row][places[row]++];
    }
    int count = 0;
    for (int row = from; row < to; row++) {
      if ((flags[row] & bit) != 0) {
        present[count++] = row;
      } else {
        vector.noNulls = false;
        vector.isNull[row] = true;
      }
    }
    return count;
  }

  private void read(int column, ColumnVector vector, int count) {
    switch (categories[column]) {
      case BOOLEAN:
      case BYTE:
        readNarrow(((LongColumnVector) vector).vector, Byte.BYTES, count);
        break;
      case SHORT:
        readNarrow(((LongColumnVector) vector).vector, Short.BYTES, count);
        break;
      case INT:
      case DATE:
      case LONG:
        readIntegers(((LongColumnVector) vector).vector, count);
        break;
      case FLOAT:
      case DOUBLE:
        readFloating(
            ((DoubleColumnVector) vector).vector,
            categories[column] == PrimitiveCategory.DOUBLE,
            count);
        break;
      case TIMESTAMP:
        readTimestamps((TimestampColumnVector) vector, count);
        break;
      case DECIMAL:
        readDecimals(vector, count);
        break;
      default:
        readTexts((BytesColumnVector) vector, types[column], count);
    }
  }

  private void readNarrow(long[] values, int width, int count) {
    for (int i = 0; i < count; i++) {
      values[present[i]] = takeFixed(present[i], width);
    }
  }

  private void readIntegers(long[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[present[i]] = takeVariable(present[i]);
    }
  }

  private void readFloating(double[] values, boolean areDouble, int count) {
    for (int i = 0; i < count; i++) {
      values[present[i]] =
          areDouble
              ? Double.longBitsToDouble(takeFixed(present[i], Double.BYTES))
              : Float.intBitsToFloat((int) takeFixed(present[i], Float.BYTES));
    }
  }

  private void readTimestamps(TimestampColumnVector times, int count) {
    for (int i = 0; i < count; i++) {
      int row = present[i];
      long head = takeFixed(row, Integer.BYTES);
      int reversed = (head & ValueFormat.HAS_MORE) == 0 ? 0 : (int) takeVariable(row);
      long seconds = (head & Integer.MAX_VALUE) | (reversed < 0 ? takeVariable(row) << 31 : 0);
      Vectors.setTime(
          times, row, seconds, ValueFormat.reversed(reversed < 0 ? ~reversed : reversed));
    }
  }

  private void readDecimals(ColumnVector vector, int count) {
    for (int i = 0; i < count; i++) {
      int row = present[i];
      int scale = (int) takeVariable(row);
      int width = (int) takeVariable(row);
      if (width < Long.BYTES) {
        decimal.setFromLongAndScale(takeFixed(row, width), scale);
      } else {
        decimal.setFromBigIntegerBytesAndScale(blocks[row], places[row], width, scale);
        places[row] += width;
      }
      Vectors.setDecimal(vector, row, decimal);
    }
  }

  private void readTexts(BytesColumnVector texts, TypeInfo type, int count) {
    for (int i = 0; i < count; i++) {
      int row = present[i];
      int length = (int) takeVariable(row);
      Vectors.setText(texts, row, blocks[row], places[row], length, type);
      places[row] += length;
    }
  }

  private long takeVariable(int row) {
    int at = places[row];
    places[row] = at + WritableUtils.decodeVIntSize(blocks[row][at]);
    return LazyBinaryUtils.readVLongFromByteArray(blocks[row], at);
  }

  /** Big-endian, with its sign. */
  private long takeFixed(int row, int width) {
    byte[] block = blocks[row];
    int at = places[row];
    long value = block[at];
    for (int i = 1; i < width; i++) {
      value = value << Byte.SIZE | (block[at + i] & 0xff);
    }
    places[row] = at + width;
    return value;
  }
}
