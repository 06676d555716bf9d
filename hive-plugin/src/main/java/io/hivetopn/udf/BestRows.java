package io.hivetopn.udf;

import static java.util.Arrays.asList;

import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The best n rows of one group. A row that cannot enter costs one comparison, and any other a copy
 * and O(log n). Memory follows the rows held, never n.
 *
 * <p>{@link io.hivetopn.core.TopNStore} does not fit a function. It is one large store for a task,
 * while Hive wants a small state for each group, and drops those one at a time. It takes serialized
 * bytes, while a function gets and returns objects. It cannot be read without being emptied, as a
 * running window frame is after each row. And when full it sends rows on for a reducer to cut,
 * while a function's answer is final.
 */
final class BestRows {
  /** This object, its queue and the queue's empty array. */
  private static final int FIXED_BYTES = 72;

  /** A row and its slot in the queue. */
  private static final int ROW_BYTES = 32;

  /** Both parts are {@link Copies}. */
  static final class Row {
    final Object key;
    final @Nullable Object value;

    private Row(Object key, @Nullable Object value) {
      this.key = key;
      this.value = value;
    }
  }

  private final Ranking ranking;
  private final int limit;
  private final PriorityQueue<Row> worstFirst;

  /** The worst key, once the limit is reached. */
  private @Nullable Object cutoff;

  BestRows(Ranking ranking, int limit) {
    this.ranking = ranking;
    this.limit = limit;
    worstFirst = new PriorityQueue<>(1, ranking.worstFirst);
  }

  int limit() {
    return limit;
  }

  /** Whether a row with this key enters. A NULL key never does. */
  boolean admits(@Nullable Object key) {
    return key != null && (cutoff == null || ranking.displaces(key, cutoff));
  }

  /** Adds a row that was admitted. Its key is copied here, and its value by the caller. */
  void add(Object key, @Nullable Object copiedValue) {
    Object copiedKey = Copies.of(key, ranking.keyType);
    if (copiedKey == null) {
      return; // A decimal too large for its type proves NULL only now.
    }
    if (cutoff != null) {
      worstFirst.remove();
    }
    worstFirst.add(new Row(copiedKey, copiedValue));
    if (worstFirst.size() == limit) {
      cutoff = worstFirst.element().key;
    }
  }

  /** Leaves the rows in place. */
  List<Row> bestFirst() {
    PriorityQueue<Row> rest = new PriorityQueue<>(worstFirst);
    Row[] rows = new Row[rest.size()];
    for (int i = rows.length - 1; i >= 0; i--) {
      rows[i] = rest.remove();
    }
    return asList(rows);
  }

  /** Takes time in proportion to its result. */
  long sizeInBytes() {
    long size = FIXED_BYTES;
    for (Row row : worstFirst) {
      size += ROW_BYTES + Copies.sizeInBytes(row.key) + Copies.sizeInBytes(row.value);
    }
    return size;
  }
}
