package io.hivetopn.scan.parquet;

import static java.util.Arrays.asList;

import io.hivetopn.compat.Capability;
import io.hivetopn.scan.zone.Range;
import io.hivetopn.scan.zone.ZoneKey;
import io.hivetopn.scan.zone.ZoneKeys;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/**
 * Reads the bounds of a row group or a page, if the file has the column in a type that Hive reads
 * unchanged.
 */
@SuppressWarnings("deprecation") // Hive 3.1's Parquet has only the older names for logical types.
final class ParquetBounds {
  private final ZoneKeys keys;

  ParquetBounds(ZoneKeys keys) {
    this.keys = keys;
  }

  /**
   * For bounds in Parquet's plain encoding.
   *
   * @param counted the number of NULLs, or any negative number if it is not known
   */
  Range range(
      ZoneKey key, PrimitiveType stored, ByteBuffer min, ByteBuffer max, long counted, long rows) {
    if (counted >= rows) {
      return Range.UNKNOWN;
    }
    long nulls =
        stored.isRepetition(Type.Repetition.REQUIRED) ? 0 : Math.max(counted, Range.UNKNOWN_NULLS);
    PrimitiveTypeInfo type = (PrimitiveTypeInfo) key.column.type;
    PrimitiveTypeName physical = stored.getPrimitiveTypeName();
    String logical = logicalTypeOf(stored);
    switch (type.getPrimitiveCategory()) {
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
        return isSignedInteger(stored)
            ? Range.ofIntegers(type, integer(min), integer(max), nulls)
            : Range.UNKNOWN;
      case DATE:
        return logical.equals("DATE")
            ? Range.ofIntegers(type, integer(min), integer(max), nulls)
            : Range.UNKNOWN;
      case TIMESTAMP:
        return physical == PrimitiveTypeName.INT64 && Capability.PARQUET_READER.isPresent()
            ? Timestamps.range(stored, integer(min), integer(max), nulls)
            : Range.UNKNOWN;
      case FLOAT:
        // Most writers leave a NaN out of the bounds.
        return physical == PrimitiveTypeName.FLOAT
            ? Range.ofFloats(plain(min).getFloat(), plain(max).getFloat(), true, nulls)
            : Range.UNKNOWN;
      case DOUBLE:
        return physical == PrimitiveTypeName.DOUBLE
            ? Range.ofFloats(plain(min).getDouble(), plain(max).getDouble(), true, nulls)
            : Range.UNKNOWN;
      case DECIMAL:
        return isDecimal(stored, (DecimalTypeInfo) type)
            ? Range.ofDecimals(type, decimal(stored, min), decimal(stored, max), nulls)
            : Range.UNKNOWN;
      case STRING:
      case VARCHAR:
      case CHAR:
        // A writer may shorten a bound without saying so.
        return physical == PrimitiveTypeName.BINARY && asList("", "UTF8").contains(logical)
            ? keys.text(key).of(bytes(min), bytes(max), /* areValues= */ false, nulls)
            : Range.UNKNOWN;
      default:
        return Range.UNKNOWN;
    }
  }

  private static boolean isSignedInteger(PrimitiveType stored) {
    return isInteger(stored)
        && asList("", "INT_8", "INT_16", "INT_32", "INT_64").contains(logicalTypeOf(stored));
  }

  /** Empty if there is none. */
  private static String logicalTypeOf(PrimitiveType stored) {
    return Objects.toString(stored.getOriginalType(), "");
  }

  private static boolean isInteger(PrimitiveType stored) {
    return stored.getPrimitiveTypeName() == PrimitiveTypeName.INT32
        || stored.getPrimitiveTypeName() == PrimitiveTypeName.INT64;
  }

  private static boolean isDecimal(PrimitiveType stored, DecimalTypeInfo type) {
    return logicalTypeOf(stored).equals("DECIMAL")
        && stored.getDecimalMetadata().getScale() == type.scale()
        && (isInteger(stored)
            || stored.getPrimitiveTypeName() == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY);
  }

  private static HiveDecimal decimal(PrimitiveType stored, ByteBuffer bound) {
    BigInteger unscaled =
        isInteger(stored) ? BigInteger.valueOf(integer(bound)) : new BigInteger(bytes(bound));
    return HiveDecimal.create(unscaled, stored.getDecimalMetadata().getScale());
  }

  private static long integer(ByteBuffer bound) {
    return bound.remaining() == Integer.BYTES ? plain(bound).getInt() : plain(bound).getLong();
  }

  private static ByteBuffer plain(ByteBuffer bound) {
    return bound.duplicate().order(ByteOrder.LITTLE_ENDIAN);
  }

  private static byte[] bytes(ByteBuffer bound) {
    byte[] bytes = new byte[bound.remaining()];
    bound.duplicate().get(bytes);
    return bytes;
  }
}
