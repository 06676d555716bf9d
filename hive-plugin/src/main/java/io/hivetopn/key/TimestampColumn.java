package io.hivetopn.key;

import io.hivetopn.store.Slice;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/** Timestamps, which are serialized as seven bytes of seconds and four of nanoseconds. */
final class TimestampColumn extends KeyColumn {
  private static final int SECONDS_WIDTH = 7;

  /** A prefix gives 20 bits to the nanoseconds' 30, and the rest, 278,000 years, to the seconds. */
  private static final int FRACTION_BITS = 20;

  private static final int DROPPED_BITS = 10;
  private static final long MAX_SECONDS = Long.MAX_VALUE >> FRACTION_BITS;

  TimestampColumn(int index, Direction direction) {
    super(index, direction);
  }

  @Override
  void ascendingPrefixes(ColumnVector vector, int[] rows, int size, long[] prefixes) {
    TimestampColumnVector times = (TimestampColumnVector) vector;
    for (int i = 0; i < size; i++) {
      int row = rows[i];
      prefixes[row] = prefixOf(seconds(times, row), times.nanos[row]);
    }
  }

  @Override
  long ascendingPrefix(byte[] serialized, int from) {
    return prefixOf(
        direction.readSigned(serialized, from, SECONDS_WIDTH),
        (int) direction.read(serialized, from + SECONDS_WIDTH, Integer.BYTES));
  }

  @Override
  int compareValue(ColumnVector vector, int row, Slice serialized) {
    TimestampColumnVector times = (TimestampColumnVector) vector;
    byte[] other = serialized.bytes();
    int at = serialized.from();
    serialized.skip(SECONDS_WIDTH + Integer.BYTES);
    int order = Long.compare(seconds(times, row), direction.readSigned(other, at, SECONDS_WIDTH));
    return order != 0
        ? order
        : Long.compare(times.nanos[row], direction.read(other, at + SECONDS_WIDTH, Integer.BYTES));
  }

  @Override
  void appendValue(ColumnVector vector, int row, KeyBuffer buffer) {
    TimestampColumnVector times = (TimestampColumnVector) vector;
    buffer.append(seconds(times, row));
    buffer.append(times.nanos[row]);
  }

  private static long prefixOf(long seconds, int nanos) {
    if (Math.abs(seconds) > MAX_SECONDS) {
      return seconds < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    return (seconds << FRACTION_BITS) + (nanos >> DROPPED_BITS);
  }

  /** The milliseconds within the second are in the nanoseconds too, and only count there. */
  private static long seconds(TimestampColumnVector times, int row) {
    return Math.floorDiv(times.time[row], 1000L);
  }

  @Override
  void readValue(byte[] serialized, int from, int to, ColumnVector vector, int row) {
    Vectors.setTime(
        (TimestampColumnVector) vector,
        row,
        direction.readSigned(serialized, from, SECONDS_WIDTH),
        (int) direction.read(serialized, from + SECONDS_WIDTH, Integer.BYTES));
  }
}
