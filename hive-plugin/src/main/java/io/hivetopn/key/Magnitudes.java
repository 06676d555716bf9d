package io.hivetopn.key;

import io.hivetopn.store.Bytes;
import java.util.EnumSet;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.HiveBaseCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.CharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.Text;

/**
 * Reads values of one type as doubles. A number becomes the nearest double, give or take a
 * rounding. Any other value becomes one that is smaller only if the value is. NaN means that
 * nothing is known.
 */
public final class Magnitudes {
  private static final EnumSet<PrimitiveCategory> READABLE =
      EnumSet.of(
          PrimitiveCategory.BOOLEAN,
          PrimitiveCategory.BYTE,
          PrimitiveCategory.SHORT,
          PrimitiveCategory.INT,
          PrimitiveCategory.LONG,
          PrimitiveCategory.FLOAT,
          PrimitiveCategory.DOUBLE,
          PrimitiveCategory.DECIMAL,
          PrimitiveCategory.DATE,
          PrimitiveCategory.TIMESTAMP,
          PrimitiveCategory.STRING,
          PrimitiveCategory.CHAR,
          PrimitiveCategory.VARCHAR);

  private static final long HIGH_BITS = 0x8080808080808080L;

  private final PrimitiveTypeInfo type;
  private final int scale;
  private final double unitsInOne;

  /** For a type that {@link #canRead} accepts. */
  public Magnitudes(TypeInfo type) {
    this.type = (PrimitiveTypeInfo) type;
    scale = type instanceof DecimalTypeInfo ? ((DecimalTypeInfo) type).scale() : 0;
    unitsInOne = Math.pow(10, scale);
  }

  public static boolean canRead(TypeInfo type) {
    return type instanceof PrimitiveTypeInfo
        && READABLE.contains(((PrimitiveTypeInfo) type).getPrimitiveCategory());
  }

  /** Of a place in the vector that is not NULL. */
  public double of(ColumnVector vector, int at) {
    if (vector instanceof Decimal64ColumnVector) {
      Decimal64ColumnVector decimals = (Decimal64ColumnVector) vector;
      // A computed column need not have the scale of its type.
      return decimals.scale == scale ? decimals.vector[at] / unitsInOne : Double.NaN;
    }
    if (vector instanceof LongColumnVector) {
      return (double) ((LongColumnVector) vector).vector[at];
    }
    if (vector instanceof DoubleColumnVector) {
      return ((DoubleColumnVector) vector).vector[at];
    }
    if (vector instanceof TimestampColumnVector) {
      return (double) Math.floorDiv(((TimestampColumnVector) vector).time[at], 1000L)
          + ((TimestampColumnVector) vector).nanos[at] / 1e9;
    }
    if (vector instanceof DecimalColumnVector) {
      return ofDecimal(((DecimalColumnVector) vector).vector[at]);
    }
    BytesColumnVector text = (BytesColumnVector) vector;
    return ofText(text.vector[at], text.start[at], text.length[at]);
  }

  /** Of what the inspector gives as a writable. */
  public double of(Object writable) {
    if (writable instanceof HiveDecimalWritable) {
      return ofDecimal((HiveDecimalWritable) writable);
    }
    if (writable instanceof DateWritableV2) {
      return ((DateWritableV2) writable).getDays();
    }
    if (writable instanceof TimestampWritableV2) {
      TimestampWritableV2 time = (TimestampWritableV2) writable;
      return (double) time.getSeconds() + time.getNanos() / 1e9;
    }
    if (writable instanceof HiveBaseCharWritable) {
      return of(((HiveBaseCharWritable) writable).getTextValue());
    }
    if (writable instanceof Text) {
      return ofText(((Text) writable).getBytes(), 0, ((Text) writable).getLength());
    }
    return PrimitiveObjectInspectorUtils.getDouble(
        writable, PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector(type));
  }

  /** A file can hold a number that does not fit its type, which Hive rounds or drops later. */
  private double ofDecimal(HiveDecimalWritable decimal) {
    int precision = ((DecimalTypeInfo) type).precision();
    if (!decimal.isSet()
        || decimal.scale() > scale
        || decimal.rawPrecision() - decimal.scale() > precision - scale) {
      return Double.NaN;
    }
    return HiveDecimalWritable.isPrecisionDecimal64(precision)
        ? decimal.serialize64(scale) / unitsInOne
        : decimal.doubleValue();
  }

  /** Bytes beyond ASCII all count as one, since Hive may replace invalid UTF-8 on the way. */
  private double ofText(byte[] text, int from, int length) {
    int unpadded =
        type instanceof CharTypeInfo ? GroupHashes.unpaddedLength(text, from, length) : length;
    long head = Bytes.prefix(text, from, unpadded) ^ Long.MIN_VALUE;
    long firstHighBit = Long.highestOneBit(head & HIGH_BITS);
    return (double) ((firstHighBit == 0 ? head : head & -firstHighBit) ^ Long.MIN_VALUE);
  }
}
