package io.hivetopn.key;

import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.CharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.VarcharTypeInfo;

/** Puts a value that has come through the shuffle into a vector, as Hive's reducer would. */
public final class Vectors {
  private static final int NANOS_PER_MILLI = 1_000_000;

  private Vectors() {}

  /** By reference. A char loses its padding, and a char or varchar what is beyond its length. */
  public static void setText(
      BytesColumnVector vector, int row, byte[] bytes, int from, int length, TypeInfo type) {
    int kept = length;
    if (type instanceof CharTypeInfo) {
      kept =
          StringExpr.rightTrimAndTruncate(bytes, from, length, ((CharTypeInfo) type).getLength());
    } else if (type instanceof VarcharTypeInfo) {
      kept = StringExpr.truncate(bytes, from, length, ((VarcharTypeInfo) type).getLength());
    }
    vector.setRef(row, bytes, from, kept);
  }

  public static void setTime(TimestampColumnVector vector, int row, long seconds, int nanos) {
    vector.time[row] = 1000 * seconds + nanos / NANOS_PER_MILLI;
    vector.nanos[row] = nanos;
  }

  /** A number that does not fit the vector's type becomes NULL. */
  public static void setDecimal(ColumnVector vector, int row, HiveDecimalWritable value) {
    if (vector instanceof Decimal64ColumnVector) {
      ((Decimal64ColumnVector) vector).set(row, value);
    } else {
      ((DecimalColumnVector) vector).set(row, value);
    }
  }
}
