package io.hivetopn.key;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;

/** Decimals. A prefix is the number at a fixed scale, in the 18 digits that fit a long. */
final class DecimalColumn extends SerializedColumn {
  private static final int DIGITS = 18;

  /** Of a wide decimal, enough places to tell prices and ratios apart, below a trillion. */
  private static final int MIN_PLACES = 6;

  private final int scale;
  private final int places;

  private final HiveDecimalWritable scratch = new HiveDecimalWritable();

  DecimalColumn(DecimalTypeInfo type, int index, Direction direction) {
    super(type, index, direction);
    scale = type.scale();
    int integerDigits = type.precision() - type.scale();
    places = Math.min(type.scale(), Math.max(MIN_PLACES, DIGITS - integerDigits));
  }

  @Override
  void ascendingPrefixes(ColumnVector vector, int[] rows, int size, long[] prefixes) {
    if (vector instanceof Decimal64ColumnVector) {
      shortPrefixes((Decimal64ColumnVector) vector, rows, size, prefixes);
      return;
    }
    HiveDecimalWritable[] decimals = ((DecimalColumnVector) vector).vector;
    for (int i = 0; i < size; i++) {
      if (!isNull(vector, rows[i])) {
        prefixes[rows[i]] = prefixOf(decimals[rows[i]]);
      }
    }
  }

  @Override
  long ascendingPrefix(byte[] serialized, int from) {
    // Hive reads a number that is too large for its type as NULL.
    return parse(serialized, from)
        ? prefixOf(reader.currentHiveDecimalWritable)
        : prefixThatExcludesNothing();
  }

  @Override
  void readValue(byte[] serialized, int from, int to, ColumnVector vector, int row) {
    if (parse(serialized, from)) {
      Vectors.setDecimal(vector, row, reader.currentHiveDecimalWritable);
    } else {
      vector.noNulls = false;
      vector.isNull[row] = true;
    }
  }

  private boolean parse(byte[] serialized, int from) {
    int marker = from - 1;
    reader.set(serialized, marker, serialized.length - marker);
    try {
      return reader.readNextField();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void shortPrefixes(Decimal64ColumnVector vector, int[] rows, int size, long[] prefixes) {
    // A computed column need not have the scale of its type.
    boolean isPrefix = vector.scale == places;
    for (int i = 0; i < size; i++) {
      int row = rows[i];
      if (isPrefix) {
        prefixes[row] = vector.vector[row];
      } else if (!isNull(vector, row)) {
        scratch.deserialize64(vector.vector[row], vector.scale);
        prefixes[row] = prefixOf(scratch);
      }
    }
  }

  private long prefixThatExcludesNothing() {
    return direction.descending ? Long.MIN_VALUE : Long.MAX_VALUE;
  }

  @SuppressWarnings("deprecation") // Hive's decimals know rounding modes only by number.
  private long prefixOf(HiveDecimalWritable decimal) {
    HiveDecimalWritable rounded = decimal;
    if (decimal.scale() > places) {
      scratch.set(decimal);
      // A file can hold 1.005 in a decimal(20, 2). Hive reads the cutoff 1.005 back as 1.01, so a
      // row has to be rounded that way first.
      scratch.mutateSetScale(scale, HiveDecimal.ROUND_HALF_UP);
      scratch.mutateSetScale(places, HiveDecimal.ROUND_FLOOR);
      rounded = scratch;
    }
    if (rounded.signum() != 0 && rounded.precision() - rounded.scale() > DIGITS - places) {
      return decimal.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    return rounded.serialize64(places);
  }
}
