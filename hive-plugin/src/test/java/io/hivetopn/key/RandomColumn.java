package io.hivetopn.key;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Properties;
import java.util.Random;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.IntervalDayTimeColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorSerializeRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.ByteStream;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableSerializeWrite;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** A column full of extremes, near misses and nulls, with the bytes that Hive makes of each row. */
public final class RandomColumn {
  public static final int ROWS = 40;

  public static final ImmutableList<String> TYPES =
      ImmutableList.of(
          "boolean",
          "tinyint",
          "smallint",
          "int",
          "bigint",
          "date",
          "interval_year_month",
          "float",
          "double",
          "string",
          "char(30)",
          "binary",
          "timestamp",
          "decimal(9,2)",
          "decimal(18,18)",
          "decimal(38,0)",
          "decimal(38,20)",
          "interval_day_time",
          "struct<a:int,b:string>",
          "array<double>");

  private static final long[] LONGS = {
    0, 1, -1, 127, 128, 1 << 15, Integer.MAX_VALUE, 1L << 31, Long.MIN_VALUE, Long.MAX_VALUE
  };
  private static final double[] DOUBLES = {
    0.0, -0.0, 1, 1 + 1e-12, -1, Double.NaN, Double.MIN_VALUE, -1e300, Double.POSITIVE_INFINITY
  };
  private static final long[] SECONDS = {0, -1, 1, 1_700_000_000, -60_000_000_000L, 1L << 44};
  private static final int[] NANOS = {0, 1, 1023, 1024, 999_999, 1_000_000, 999_999_999};
  private static final String[] STARTS = {
    "", "12345678", "a long common start ", "\0\1\2\3\4\5\6\7"
  };

  final TypeInfo type;
  final Direction direction;
  public final ColumnVector vector;
  public final byte[][] serialized = new byte[ROWS][];
  private final Random random;

  public RandomColumn(String typeName, Random random) throws HiveException, IOException {
    this.random = random;
    type = TypeInfoUtils.getTypeInfoFromTypeString(typeName);
    direction = new Direction(random.nextBoolean(), random.nextBoolean());
    DecimalTypeInfo decimal = type instanceof DecimalTypeInfo ? (DecimalTypeInfo) type : null;
    vector =
        decimal != null && decimal.precision() <= 18 && random.nextBoolean()
            ? new Decimal64ColumnVector(decimal.precision(), decimal.scale())
            : VectorizedBatchUtil.createColumnVector(type);
    vector.init();
    vector.noNulls = random.nextBoolean();
    for (int row = 0; row < ROWS; row++) {
      vector.isNull[row] = !vector.noNulls && random.nextInt(5) == 0;
      if (!vector.isNull[row]) {
        fill(vector, row);
      }
    }
    vector.isRepeating = random.nextInt(8) == 0;
    serialize();
  }

  /** As the column of a batch. */
  public KeySpec at(int index) {
    return new KeySpec(type, index, direction);
  }

  private void serialize() throws HiveException, IOException {
    Properties order = new Properties();
    order.setProperty("serialization.sort.order", direction.descending ? "-" : "+");
    order.setProperty("serialization.sort.order.null", direction.nullsFirst ? "a" : "z");
    VectorSerializeRow<BinarySortableSerializeWrite> serializer =
        new VectorSerializeRow<>(BinarySortableSerializeWrite.with(order, 1));
    serializer.init(new TypeInfo[] {type});
    VectorizedRowBatch batch = new VectorizedRowBatch(1);
    batch.cols[0] = vector;
    for (int row = 0; row < ROWS; row++) {
      ByteStream.Output output = new ByteStream.Output();
      serializer.setOutput(output);
      serializer.serializeWrite(batch, row);
      serialized[row] = Arrays.copyOf(output.getData(), output.getLength());
    }
  }

  private void fill(ColumnVector column, int row) {
    if (column instanceof Decimal64ColumnVector) {
      ((Decimal64ColumnVector) column).set(row, decimal());
    } else if (column instanceof DecimalColumnVector) {
      ((DecimalColumnVector) column).set(row, decimal());
      if (random.nextInt(4) == 0) {
        // A file of another writer can have more places than the type.
        int places = ((DecimalTypeInfo) type).scale() + 1;
        BigDecimal unrounded = BigDecimal.valueOf(random.nextInt(41) - 20L, places);
        ((DecimalColumnVector) column).vector[row].set(HiveDecimal.create(unrounded));
      }
    } else if (column instanceof LongColumnVector) {
      ((LongColumnVector) column).vector[row] = LONGS[random.nextInt(LONGS.length)];
    } else if (column instanceof DoubleColumnVector) {
      ((DoubleColumnVector) column).vector[row] = DOUBLES[random.nextInt(DOUBLES.length)];
    } else if (column instanceof BytesColumnVector) {
      ((BytesColumnVector) column).setVal(row, text());
    } else if (column instanceof TimestampColumnVector) {
      TimestampColumnVector times = (TimestampColumnVector) column;
      times.nanos[row] = NANOS[random.nextInt(NANOS.length)];
      // Readers differ in whether the milliseconds are in both fields.
      int millis = random.nextBoolean() ? times.nanos[row] / 1_000_000 : 0;
      times.time[row] = SECONDS[random.nextInt(SECONDS.length)] * 1000 + millis;
    } else if (column instanceof IntervalDayTimeColumnVector) {
      ((IntervalDayTimeColumnVector) column)
          .set(row, new HiveIntervalDayTime(random.nextInt(3) - 1L, random.nextInt(2)));
    } else if (column instanceof StructColumnVector) {
      for (ColumnVector field : ((StructColumnVector) column).fields) {
        fill(field, row);
      }
    } else {
      ListColumnVector list = (ListColumnVector) column;
      list.offsets[row] = list.childCount;
      list.lengths[row] = random.nextInt(3);
      for (int i = 0; i < list.lengths[row]; i++) {
        fill(list.child, list.childCount++);
      }
    }
  }

  private HiveDecimal decimal() {
    DecimalTypeInfo decimal = (DecimalTypeInfo) type;
    BigInteger digits =
        BigInteger.TEN
            .pow(random.nextInt(decimal.precision() + 1))
            .subtract(BigInteger.valueOf(1L + random.nextInt(2)));
    return HiveDecimal.create(
        new BigDecimal(random.nextBoolean() ? digits : digits.negate(), decimal.scale()));
  }

  private byte[] text() {
    StringBuilder text = new StringBuilder(STARTS[random.nextInt(STARTS.length)]);
    for (int i = random.nextInt(3); i > 0; i--) {
      text.append("\0\1\2a\377".charAt(random.nextInt(5)));
    }
    return text.toString().getBytes(ISO_8859_1);
  }
}
