package io.hivetopn.exec;

import io.hivetopn.core.PartitionKey;
import io.hivetopn.core.Slice;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Reads one key column of a batch, in exactly the order of the bytes that the sink would make of
 * it. This class sees to nulls, repeats and the direction; a subclass to the values of one type.
 */
abstract class KeyColumn {
  private static final int[] FIRST_ROW = {0};

  final Direction direction;
  private final int index;

  KeyColumn(int index, Direction direction) {
    this.index = index;
    this.direction = direction;
  }

  /**
   * For each of the rows, sets {@code prefixes[row]} to a number that is smaller than another row's
   * only if the value is. May read null rows, and set anything for them.
   */
  abstract void ascendingPrefixes(ColumnVector vector, int[] rows, int size, long[] prefixes);

  /**
   * Compares a value with the serialized one at the front of the slice, as if both were ascending.
   * If they are equal, moves the slice past it.
   */
  abstract int compareValue(ColumnVector vector, int row, Slice serialized);

  /** Appends bytes that no other value would, and that are not the start of another's. */
  abstract void appendValue(ColumnVector vector, int row, KeyBuffer buffer);

  /** Names the partition of a value, where this is the only partition column. */
  void namePartition(ColumnVector vector, int row, KeyBuffer buffer, PartitionKey key) {
    buffer.clear();
    appendValue(vector, row, buffer);
    buffer.name(key);
  }

  final ColumnVector vector(ColumnVector[] vectors) {
    return vectors[index];
  }

  /** Like {@link #ascendingPrefixes}, in the column's direction and with nulls in their place. */
  final void prefixes(ColumnVector[] vectors, int[] rows, int size, long[] prefixes) {
    ColumnVector vector = vectors[index];
    if (vector.isRepeating) {
      directedPrefixes(vector, FIRST_ROW, 1, prefixes);
      for (int i = 0; i < size; i++) {
        prefixes[rows[i]] = prefixes[0];
      }
    } else {
      directedPrefixes(vector, rows, size, prefixes);
    }
  }

  /**
   * Compares a row with the serialized column at the front of the slice; negative if the row sorts
   * first. If they are equal, moves the slice past it.
   */
  final int compare(ColumnVector[] vectors, int row, Slice serialized) {
    ColumnVector vector = vectors[index];
    int at = vector.isRepeating ? 0 : row;
    boolean isNull = isNull(vector, at);
    if (isNull != direction.isNull(serialized.bytes(), serialized.from())) {
      return isNull == direction.nullsFirst ? -1 : 1;
    }
    serialized.skip(1);
    if (isNull) {
      return 0;
    }
    int order = compareValue(vector, at, serialized);
    return direction.descending ? -order : order;
  }

  static boolean isNull(ColumnVector vector, int row) {
    return !vector.noNulls && vector.isNull[row];
  }

  private void directedPrefixes(ColumnVector vector, int[] rows, int size, long[] prefixes) {
    ascendingPrefixes(vector, rows, size, prefixes);
    if (direction.descending) {
      for (int i = 0; i < size; i++) {
        prefixes[rows[i]] = ~prefixes[rows[i]];
      }
    }
    if (!vector.noNulls) {
      long nullPrefix = direction.nullsFirst ? Long.MIN_VALUE : Long.MAX_VALUE;
      for (int i = 0; i < size; i++) {
        if (vector.isNull[rows[i]]) {
          prefixes[rows[i]] = nullPrefix;
        }
      }
    }
  }
}
