package io.hivetopn.scan.zone;

import io.hivetopn.key.KeySerializer;
import io.hivetopn.key.KeySpec;
import java.sql.Timestamp;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.jspecify.annotations.Nullable;

/** Gives the ends of a {@link Range} the bytes that the sink would. For one thread. */
final class ValueSerializer {
  private static final byte[] UNKNOWN = {};

  private final KeySpec key;
  private final KeySerializer serializer;

  ValueSerializer(KeySpec key) {
    this.key = key;
    serializer = new KeySerializer(key.type, key.direction);
  }

  /** Empty for a value that is not known. */
  byte[] bytesOf(@Nullable Object value) {
    return value == null ? UNKNOWN : serializer.serialize(vectorOf(value), 0).copy();
  }

  byte[] bytesOfNull() {
    ColumnVector vector = new LongColumnVector(1);
    vector.noNulls = false;
    vector.isNull[0] = true;
    return serializer.serialize(vector, 0).copy();
  }

  private ColumnVector vectorOf(Object value) {
    if (value instanceof Long) {
      LongColumnVector vector = new LongColumnVector(1);
      vector.vector[0] = (Long) value;
      return vector;
    }
    if (value instanceof Double) {
      DoubleColumnVector vector = new DoubleColumnVector(1);
      vector.vector[0] = (Double) value;
      return vector;
    }
    if (value instanceof Timestamp) {
      TimestampColumnVector vector = new TimestampColumnVector(1);
      vector.set(0, (Timestamp) value);
      return vector;
    }
    if (value instanceof HiveDecimal) {
      DecimalTypeInfo type = (DecimalTypeInfo) key.type;
      DecimalColumnVector vector = new DecimalColumnVector(1, type.precision(), type.scale());
      vector.set(0, (HiveDecimal) value);
      return vector;
    }
    byte[] text = (byte[]) value;
    BytesColumnVector vector = new BytesColumnVector(1);
    vector.setRef(0, text, 0, text.length);
    return vector;
  }
}
