package io.hivetopn.scan.parquet;

import io.hivetopn.scan.zone.Range;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** The bounds of timestamps that are stored as INT64. Needs the Parquet of Hive 4. */
final class Timestamps {
  /** Hive shows an instant in the time zone of the task, which can be any. */
  private static final long WIDEST_OFFSET = TimeUnit.HOURS.toMillis(18);

  private Timestamps() {}

  static Range range(PrimitiveType stored, long min, long max, long nulls) {
    if (!(stored.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation)) {
      return Range.UNKNOWN;
    }
    TimestampLogicalTypeAnnotation type =
        (TimestampLogicalTypeAnnotation) stored.getLogicalTypeAnnotation();
    long perMilli = unitsPerMilli(type);
    return Range.ofTimestamps(
        Math.floorDiv(min, perMilli),
        Math.floorDiv(max, perMilli),
        type.isAdjustedToUTC() ? WIDEST_OFFSET : 0,
        nulls);
  }

  private static long unitsPerMilli(TimestampLogicalTypeAnnotation type) {
    switch (type.getUnit()) {
      case MILLIS:
        return 1;
      case MICROS:
        return 1_000;
      case NANOS:
        return 1_000_000;
    }
    throw new IllegalArgumentException("No such unit: " + type);
  }
}
