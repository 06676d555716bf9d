package io.hivetopn.store;

import static io.hivetopn.store.Arena.NONE;

/**
 * Cuts a group's list of rows back to its bound. New rows gather unsorted at the front of the list;
 * a trim sorts them, merges them into the sorted rest, and frees what is beyond k.
 *
 * <p>A trim after every k / 2 rows costs a row O(log k) comparisons, but only some three cache
 * misses. A heap or a tree has a miss on every level, and a heap cannot count distinct keys. For k
 * = 1 a trim is one comparison.
 */
final class Trimmer {
  private final Bound bound;

  /** Of the last trim: the best row, the number of rows left, and the k-th key's row or NONE. */
  int head;

  int size;
  int cutoff;

  /** The next row that the sort has not taken. */
  private int unsorted;

  Trimmer(Bound bound) {
    this.bound = bound;
  }

  /** Trims a list of which all but the first {@code newRows} are sorted. */
  void trim(Rows rows, int list, int newRows) {
    unsorted = list;
    int sorted = sort(rows, newRows);
    head = merge(rows, unsorted, sorted);
    size = 0;
    int counted = 0;
    int last = NONE;
    int row = head;
    for (; row != NONE; row = rows.next(row)) {
      boolean isTie = bound.policy().keepsTies() && last != NONE && rows.compare(last, row) == 0;
      if (counted >= bound.k() && !isTie) {
        break;
      }
      counted += isTie && bound.policy() == TiePolicy.DISTINCT_KEYS ? 0 : 1;
      size++;
      last = row;
    }
    rows.setNext(last, NONE);
    cutoff = counted >= bound.k() ? last : NONE;
    while (row != NONE) {
      int next = rows.next(row);
      rows.free(row);
      row = next;
    }
  }

  /** Takes this many rows, at least one, and returns them as a sorted list. */
  private int sort(Rows rows, int count) {
    if (count == 1) {
      int row = unsorted;
      unsorted = rows.next(row);
      rows.setNext(row, NONE);
      return row;
    }
    int newer = sort(rows, count / 2);
    return merge(rows, sort(rows, count - count / 2), newer);
  }

  /** Among ties the older rows come first, and so stay. */
  private static int merge(Rows rows, int olderList, int newerList) {
    int older = olderList;
    int newer = newerList;
    int first = NONE;
    int last = NONE;
    while (older != NONE && newer != NONE) {
      int row;
      if (rows.compare(older, newer) <= 0) {
        row = older;
        older = rows.next(row);
      } else {
        row = newer;
        newer = rows.next(row);
      }
      if (last == NONE) {
        first = row;
      } else {
        rows.setNext(last, row);
      }
      last = row;
    }
    int rest = older == NONE ? newer : older;
    if (last == NONE) {
      return rest;
    }
    rows.setNext(last, rest);
    return first;
  }
}
