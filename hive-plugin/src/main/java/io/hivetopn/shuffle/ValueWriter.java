package io.hivetopn.shuffle;

import io.hivetopn.store.Slice;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.lazybinary.LazyBinaryUtils;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Makes the bytes that Hive's sink would of the values of a batch's rows, but a column at a time.
 * So it looks at a column's type and its NULLs once for many rows, and not for each value.
 */
public final class ValueWriter {
  /** So that the rows that are being written stay in the cache. */
  private static final int MAX_ROWS = 128;

  private static final int MAX_BYTES = 1 << 16;

  private final PrimitiveCategory[] categories;
  private final int[] columns;
  private final int fixedBytes;

  /** The rows that are written: from which place of the batch's selection, and how many. */
  private int first;

  private int size;
  private byte[] bytes = {};

  /** For each of them: its row in the batch, and its start, its last flags and its end so far. */
  private final int[] rows = new int[MAX_ROWS];

  private final int[] starts = new int[MAX_ROWS];
  private final int[] flags = new int[MAX_ROWS];
  private final int[] ends = new int[MAX_ROWS];

  /** For those whose value in a column is not NULL: which each is, and where its value. */
  private final int[] present = new int[MAX_ROWS];

  private final int[] places = new int[MAX_ROWS];

  /** For these columns of a batch, of types that {@link ValueFormat#covers}. */
  public ValueWriter(TypeInfo[] types, int[] columns) {
    this.columns = columns;
    categories = ValueFormat.categoriesOf(types);
    fixedBytes =
        Stream.of(categories).mapToInt(category -> 1 + ValueFormat.maxBytes(category)).sum();
  }

  public void startBatch() {
    first = 0;
    size = 0;
  }

  /** Shows the value of the row at this place of the batch's selection. Places must not go back. */
  public void view(VectorizedRowBatch batch, int place, Slice value) {
    if (place >= first + size) {
      first = place;
      makeRoom(batch);
      for (int column = 0; column < columns.length; column++) {
        ColumnVector vector = batch.cols[columns[column]];
        write(categories[column], vector, flag(column, vector));
      }
    }
    value.set(bytes, starts[place - first], ends[place - first] - starts[place - first]);
  }

  /** Chooses the next rows, and gives each as many bytes as it may need. */
  private void makeRoom(VectorizedRowBatch batch) {
    int most = Math.min(MAX_ROWS, batch.size - first);
    for (int i = 0; i < most; i++) {
      rows[i] = batch.selectedInUse ? batch.selected[first + i] : first + i;
      ends[i] = fixedBytes;
    }
    for (int column : columns) {
      if (batch.cols[column] instanceof BytesColumnVector) {
        BytesColumnVector text = (BytesColumnVector) batch.cols[column];
        for (int i = 0; i < most; i++) {
          int at = text.isRepeating ? 0 : rows[i];
          ends[i] += text.noNulls || !text.isNull[at] ? text.length[at] : 0;
        }
      }
    }
    int needed = 0;
    for (size = 0; size < most && needed < MAX_BYTES; size++) {
      starts[size] = needed;
      needed += ends[size];
      ends[size] = starts[size];
    }
    bytes = bytes.length < needed ? new byte[needed + needed / 4] : bytes;
  }

  /** Marks the column's NULLs, and returns the number of its other values. */
  private int flag(int column, ColumnVector vector) {
    if (column % ValueFormat.COLUMNS_PER_FLAGS == 0) {
      byte allPresent =
          (byte) ((1 << Math.min(ValueFormat.COLUMNS_PER_FLAGS, columns.length - column)) - 1);
      for (int i = 0; i < size; i++) {
        flags[i] = ends[i]++;
        bytes[flags[i]] = allPresent;
      }
    }
    int count = 0;
    for (int i = 0; i < size; i++) {
      int at = vector.isRepeating ? 0 : rows[i];
      if (vector.noNulls || !vector.isNull[at]) {
        present[count] = i;
        places[count++] = at;
      } else {
        bytes[flags[i]] ^= (byte) (1 << (column % ValueFormat.COLUMNS_PER_FLAGS));
      }
    }
    return count;
  }

  private void write(PrimitiveCategory category, ColumnVector vector, int count) {
    switch (category) {
      case BOOLEAN:
      case BYTE:
      case SHORT:
        writeNarrow(((LongColumnVector) vector).vector, category, count);
        break;
      case INT:
      case DATE:
      case LONG:
        writeIntegers(
            ((LongColumnVector) vector).vector, category == PrimitiveCategory.LONG, count);
        break;
      case FLOAT:
      case DOUBLE:
        writeFloating(
            ((DoubleColumnVector) vector).vector, category == PrimitiveCategory.DOUBLE, count);
        break;
      case TIMESTAMP:
        writeTimestamps((TimestampColumnVector) vector, count);
        break;
      case DECIMAL:
        if (vector instanceof Decimal64ColumnVector) {
          writeShortDecimals((Decimal64ColumnVector) vector, count);
        } else {
          writeDecimals(((DecimalColumnVector) vector).vector, count);
        }
        break;
      default:
        writeTexts((BytesColumnVector) vector, count);
    }
  }

  private void writeNarrow(long[] values, PrimitiveCategory category, int count) {
    for (int i = 0; i < count; i++) {
      long value = values[places[i]];
      putFixed(
          present[i],
          category == PrimitiveCategory.BOOLEAN && value != 0 ? 1 : value,
          category == PrimitiveCategory.SHORT ? 2 : 1);
    }
  }

  private void writeIntegers(long[] values, boolean areLong, int count) {
    for (int i = 0; i < count; i++) {
      putVariable(present[i], areLong ? values[places[i]] : (int) values[places[i]]);
    }
  }

  private void writeFloating(double[] values, boolean areDouble, int count) {
    for (int i = 0; i < count; i++) {
      if (areDouble) {
        putFixed(present[i], Double.doubleToLongBits(values[places[i]]), Double.BYTES);
      } else {
        putFixed(present[i], Float.floatToIntBits((float) values[places[i]]), Float.BYTES);
      }
    }
  }

  /** Seconds that do not fit 31 bits go on after the nanoseconds, which are then inverted. */
  private void writeTimestamps(TimestampColumnVector times, int count) {
    for (int i = 0; i < count; i++) {
      long seconds = Math.floorDiv(times.time[places[i]], 1000L);
      int nanos = ValueFormat.reversed(times.nanos[places[i]]);
      boolean isWide = seconds >> 31 != 0;
      putFixed(
          present[i],
          isWide || nanos != 0 ? seconds | ValueFormat.HAS_MORE : seconds,
          Integer.BYTES);
      if (isWide) {
        putVariable(present[i], ~nanos);
        putVariable(present[i], seconds >> 31);
      } else if (nanos != 0) {
        putVariable(present[i], nanos);
      }
    }
  }

  /** A scale, and the bytes of a BigInteger without trailing zeros. */
  private void writeShortDecimals(Decimal64ColumnVector decimals, int count) {
    for (int i = 0; i < count; i++) {
      long unscaled = decimals.vector[places[i]];
      int scale = decimals.scale;
      for (; scale > 0 && unscaled % 10 == 0; scale--) {
        unscaled /= 10;
      }
      int width =
          (Long.SIZE - Long.numberOfLeadingZeros(unscaled ^ (unscaled >> 63))) / Byte.SIZE + 1;
      putFixed(present[i], (long) scale << Byte.SIZE | width, 2);
      putFixed(present[i], unscaled, width);
    }
  }

  private void writeDecimals(HiveDecimalWritable[] decimals, int count) {
    for (int i = 0; i < count; i++) {
      HiveDecimalWritable decimal = decimals[places[i]];
      putVariable(present[i], decimal.scale());
      int width = decimal.bigIntegerBytesInternalScratch();
      putBytes(present[i], decimal.bigIntegerBytesInternalScratchBuffer(), 0, width);
    }
  }

  private void writeTexts(BytesColumnVector texts, int count) {
    for (int i = 0; i < count; i++) {
      putBytes(
          present[i], texts.vector[places[i]], texts.start[places[i]], texts.length[places[i]]);
    }
  }

  private void putBytes(int row, byte[] source, int from, int length) {
    putVariable(row, length);
    // An empty text may have no array.
    if (length > 0) {
      System.arraycopy(source, from, bytes, ends[row], length);
      ends[row] += length;
    }
  }

  private void putVariable(int row, long value) {
    ends[row] += LazyBinaryUtils.writeVLongToByteArray(bytes, ends[row], value);
  }

  private void putFixed(int row, long value, int width) {
    int at = ends[row];
    for (int shift = Byte.SIZE * (width - 1); shift >= 0; shift -= Byte.SIZE) {
      bytes[at++] = (byte) (value >> shift);
    }
    ends[row] = at;
  }
}
