package io.hivetopn.udf;

import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveDecimalObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * A decimal in a row may not yet be rounded to its type, and is NULL if it does not fit. Its
 * inspector would see to both, but with new objects for each row.
 */
final class DecimalOrder implements SortOrder {
  private final HiveDecimalObjectInspector type;
  private final DecimalTypeInfo digits;
  private final HiveDecimalWritable rounded = new HiveDecimalWritable();

  DecimalOrder(HiveDecimalObjectInspector type) {
    this.type = type;
    digits = (DecimalTypeInfo) type.getTypeInfo();
  }

  @Override
  public int compare(Object value, Object copy) {
    return compareNullsLast(value, copy);
  }

  @Override
  public int compareNullsLast(@Nullable Object value, @Nullable Object copy) {
    boolean isNull = value == null || !round(value);
    return isNull || copy == null
        ? Boolean.compare(isNull, copy == null)
        : rounded.compareTo((HiveDecimalWritable) copy);
  }

  private boolean round(Object value) {
    HiveDecimalWritable decimal =
        value instanceof HiveDecimalWritable
            ? (HiveDecimalWritable) value
            : type.getPrimitiveWritableObject(value);
    if (decimal == null || !decimal.isSet()) {
      return false;
    }
    rounded.set(decimal);
    return rounded.mutateEnforcePrecisionScale(digits.precision(), digits.scale());
  }
}
