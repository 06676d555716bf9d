package io.hivetopn.scan.zone;

import java.sql.Timestamp;
import java.time.LocalDate;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * What is certain of one column in one zone, as Hive will read it. The factories take what a file
 * says, and give up as much of it as can mislead.
 */
public final class Range {
  public static final long UNKNOWN_NULLS = -1;

  /** Even of the NULLs: Hive reads a value that does not fit its type as one. */
  public static final Range UNKNOWN = new Range(End.OPEN, End.OPEN, UNKNOWN_NULLS);

  /** Before this day, writers and readers differ on the calendar. */
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 16).toEpochDay();

  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final long DAY_MILLIS = TimeUnit.DAYS.toMillis(1);
  private static final int LAST_NANO_OF_A_MILLI = 999_999;

  /** ORC moves some timestamps before 1970 by a second between writing and reading (ORC-763). */
  private static final long MILLIS_LOST_BEFORE_1970 = 2_000;

  /**
   * One end of a range. Each value is a Long, Double, HiveDecimal, Timestamp or byte[], or null if
   * it is not known.
   */
  static final class End {
    static final End OPEN = new End(null, null);

    /** No value of the zone lies beyond it. This lets a zone be skipped. */
    final @Nullable Object limit;

    /** Some value of the zone lies at it or beyond it. This proves a row. */
    final @Nullable Object reached;

    End(@Nullable Object limit, @Nullable Object reached) {
      this.limit = limit;
      this.reached = reached;
    }

    static End exactly(Object value) {
      return new End(value, value);
    }
  }

  final End low;
  final End high;
  final long nulls;

  Range(End low, End high, long nulls) {
    this.low = low;
    this.high = high;
    this.nulls = nulls;
  }

  public static Range onlyNulls(long rows) {
    return new Range(End.OPEN, End.OPEN, rows);
  }

  /** For any integer type, and for a date as its days since 1970. */
  public static Range ofIntegers(TypeInfo type, long min, long max, long nulls) {
    switch (((PrimitiveTypeInfo) type).getPrimitiveCategory()) {
      case BYTE:
        return within(Byte.MIN_VALUE, Byte.MAX_VALUE, min, max, nulls);
      case SHORT:
        return within(Short.MIN_VALUE, Short.MAX_VALUE, min, max, nulls);
      case INT:
        return within(Integer.MIN_VALUE, Integer.MAX_VALUE, min, max, nulls);
      case LONG:
        return within(Long.MIN_VALUE, Long.MAX_VALUE, min, max, nulls);
      case DATE:
        return min < FIRST_DAY || max > LAST_DAY ? UNKNOWN : new Range(day(min), day(max), nulls);
      default:
        return UNKNOWN;
    }
  }

  /**
   * For milliseconds since 1970 on a clock without a time zone, rounded down.
   *
   * @param slack by how many milliseconds Hive may read another time than the file has
   */
  public static Range ofTimestamps(long min, long max, long slack, long nulls) {
    if (min < FIRST_DAY * DAY_MILLIS || max >= (LAST_DAY + 1) * DAY_MILLIS) {
      return UNKNOWN;
    }
    return new Range(
        new End(earliest(min, slack), latest(min, slack)),
        new End(latest(max, slack), earliest(max, slack)),
        nulls);
  }

  /**
   * Writers take 0.0 and −0.0 for one value.
   *
   * @param mayHideNaN whether the zone may hold a NaN, which sorts above any maximum
   */
  public static Range ofFloats(double min, double max, boolean mayHideNaN, long nulls) {
    if (Double.isNaN(min) || Double.isNaN(max)) {
      return UNKNOWN;
    }
    End low = min == 0 ? new End(-0.0, 0.0) : floatEnd(min);
    End high = max == 0 ? new End(0.0, -0.0) : floatEnd(max);
    return new Range(low, mayHideNaN ? new End(null, high.reached) : high, nulls);
  }

  public static Range ofDecimals(
      TypeInfo type, @Nullable HiveDecimal min, @Nullable HiveDecimal max, long nulls) {
    return min != null && max != null && fits(min, type) && fits(max, type)
        ? new Range(End.exactly(min), End.exactly(max), nulls)
        : UNKNOWN;
  }

  public Range keeping(boolean bounds, boolean nullCount) {
    return new Range(
        bounds ? low : End.OPEN, bounds ? high : End.OPEN, nullCount ? nulls : UNKNOWN_NULLS);
  }

  /** What holds for some of the zone's rows. They may lack its ends, and have any of its NULLs. */
  public Range inPart(long rows, long rowsOfPart) {
    long nullsOfPart = nulls == rows ? rowsOfPart : nulls == 0 ? 0 : UNKNOWN_NULLS;
    return new Range(new End(low.limit, null), new End(high.limit, null), nullsOfPart);
  }

  private static Range within(long least, long greatest, long min, long max, long nulls) {
    return min < least || max > greatest
        ? UNKNOWN
        : new Range(End.exactly(min), End.exactly(max), nulls);
  }

  /** Arrow 13 gives a page of infinities the greatest finite number as its minimum. */
  private static End floatEnd(double bound) {
    return new End(bound, Math.abs(bound) < Float.MAX_VALUE ? bound : null);
  }

  private static End day(long day) {
    return day < FIRST_GREGORIAN_DAY ? End.OPEN : End.exactly(day);
  }

  private static @Nullable Timestamp earliest(long millis, long slack) {
    return isGregorian(millis - slack) ? new Timestamp(millis - slackAt(millis, slack)) : null;
  }

  private static @Nullable Timestamp latest(long millis, long slack) {
    Timestamp latest = new Timestamp(millis + slackAt(millis, slack));
    latest.setNanos(latest.getNanos() + LAST_NANO_OF_A_MILLI);
    return isGregorian(millis - slack) ? latest : null;
  }

  private static long slackAt(long millis, long slack) {
    // A day, since it is 1970 somewhere else first.
    return millis < DAY_MILLIS ? slack + MILLIS_LOST_BEFORE_1970 : slack;
  }

  private static boolean isGregorian(long millis) {
    return millis >= FIRST_GREGORIAN_DAY * DAY_MILLIS;
  }

  private static boolean fits(HiveDecimal value, TypeInfo type) {
    DecimalTypeInfo decimal = (DecimalTypeInfo) type;
    return value.equals(
        HiveDecimal.enforcePrecisionScale(value, decimal.precision(), decimal.scale()));
  }
}
