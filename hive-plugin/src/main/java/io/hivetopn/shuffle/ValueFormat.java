package io.hivetopn.shuffle;

import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * The part of Hive's {@code LazyBinary} format that {@link ValueWriter} and {@link ValueReader}
 * know. Before every eight columns stands a byte with a bit for each that is not NULL.
 */
public final class ValueFormat {
  static final int COLUMNS_PER_FLAGS = Byte.SIZE;

  /** Set in a timestamp's first four bytes if its nanoseconds follow. */
  static final int HAS_MORE = Integer.MIN_VALUE;

  private ValueFormat() {}

  /** Rows with any other type are left to Hive's own code. */
  public static boolean covers(TypeInfo[] types) {
    return Stream.of(types).allMatch(PrimitiveTypeInfo.class::isInstance)
        && Stream.of(categoriesOf(types)).allMatch(category -> maxBytes(category) > 0);
  }

  static PrimitiveCategory[] categoriesOf(TypeInfo[] types) {
    return Stream.of(types)
        .map(type -> ((PrimitiveTypeInfo) type).getPrimitiveCategory())
        .toArray(PrimitiveCategory[]::new);
  }

  /** Without the bytes of a text itself; 0 for a type that is not covered. */
  static int maxBytes(PrimitiveCategory category) {
    switch (category) {
      case BOOLEAN:
      case BYTE:
      case SHORT:
      case INT:
      case DATE:
      case FLOAT:
      case STRING:
      case CHAR:
      case VARCHAR:
      case BINARY:
        return 5;
      case LONG:
      case DOUBLE:
        return 9;
      case TIMESTAMP:
      case DECIMAL:
        return 24;
      default:
        return 0;
    }
  }

  /** Nanoseconds are kept with their nine digits reversed, so that 500,000,000 takes one byte. */
  static int reversed(int nanos) {
    int reversed = 0;
    int rest = nanos;
    for (int digit = 0; digit < 9 && nanos != 0; digit++) {
      reversed = 10 * reversed + rest % 10;
      rest /= 10;
    }
    return reversed;
  }
}
