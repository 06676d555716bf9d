package io.hivetopn.key;

import io.hivetopn.store.GroupKey;
import io.hivetopn.store.Slice;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Reads one key column of a batch, in exactly the order of the bytes that the sink would make of
 * it. This class sees to nulls, repeats and the direction; a subclass to the values of one type.
 *
 * <p>A value's <em>prefix</em> is a long that is smaller than another's only if the value sorts
 * first, such as the first eight bytes of a string. Most comparisons end there.
 */
public abstract class KeyColumn {
  private static final int[] FIRST_ROW = {0};

  final Direction direction;
  private final int index;

  KeyColumn(int index, Direction direction) {
    this.index = index;
    this.direction = direction;
  }

  /** Sets {@code prefixes[row]} for each of the rows. May read null rows, and set anything. */
  abstract void ascendingPrefixes(ColumnVector vector, int[] rows, int size, long[] prefixes);

  /** The same prefix, of the serialized value that starts here, after its null marker. */
  abstract long ascendingPrefix(byte[] serialized, int from);

  /**
   * Compares a value with the serialized one at the front of the slice, as if both were ascending.
   * If they are equal, moves the slice past it.
   */
  abstract int compareValue(ColumnVector vector, int row, Slice serialized);

  /** Appends bytes that no other value would, and that are not the start of another's. */
  abstract void appendValue(ColumnVector vector, int row, KeyBuffer buffer);

  /**
   * Sets a row from the serialized value between these places, after its null marker. May keep the
   * bytes.
   */
  abstract void readValue(byte[] serialized, int from, int to, ColumnVector vector, int row);

  /** Sets a row of a batch that has been reset, from the serialized column between these places. */
  public final void read(byte[] serialized, int from, int to, ColumnVector[] vectors, int row) {
    if (direction.isNull(serialized, from)) {
      vectors[index].noNulls = false;
      vectors[index].isNull[row] = true;
    } else {
      readValue(serialized, from + 1, to, vectors[index], row);
    }
  }

  /** Names the group of a value, where this is the only group column. */
  void nameGroup(ColumnVector vector, int row, KeyBuffer buffer, GroupKey key) {
    buffer.clear();
    appendValue(vector, row, buffer);
    buffer.name(key);
  }

  final ColumnVector vector(ColumnVector[] vectors) {
    return vectors[index];
  }

  /** Like {@link #ascendingPrefixes}, in the column's direction and with nulls in their place. */
  public final void prefixes(ColumnVector[] vectors, int[] rows, int size, long[] prefixes) {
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

  /** What {@link #prefixes} gives the row whose serialized column starts here. */
  public final long prefix(byte[] serialized, int from) {
    if (direction.isNull(serialized, from)) {
      return nullPrefix();
    }
    long ascending = ascendingPrefix(serialized, from + 1);
    return direction.descending ? ~ascending : ascending;
  }

  /**
   * Compares a row with the serialized column at the front of the slice; negative if the row sorts
   * first. If they are equal, moves the slice past it.
   */
  public final int compare(ColumnVector[] vectors, int row, Slice serialized) {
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

  private long nullPrefix() {
    return direction.nullsFirst ? Long.MIN_VALUE : Long.MAX_VALUE;
  }

  private void directedPrefixes(ColumnVector vector, int[] rows, int size, long[] prefixes) {
    ascendingPrefixes(vector, rows, size, prefixes);
    if (direction.descending) {
      for (int i = 0; i < size; i++) {
        prefixes[rows[i]] = ~prefixes[rows[i]];
      }
    }
    if (!vector.noNulls) {
      long nullPrefix = nullPrefix();
      for (int i = 0; i < size; i++) {
        if (vector.isNull[rows[i]]) {
          prefixes[rows[i]] = nullPrefix;
        }
      }
    }
  }
}
