package io.hivetopn.client;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares two answers as multisets: order does not count, the number of copies of a row does. */
public final class RowDifference {
  private RowDifference() {}

  /** The rows of the first answer that the second has no copy left for, in their order. */
  public static <R> List<R> onlyIn(List<R> first, List<R> second) {
    Map<R, Integer> copies = new HashMap<>();
    second.forEach(row -> copies.merge(row, 1, Integer::sum));
    List<R> unmatched = new ArrayList<>();
    for (R row : first) {
      if (copies.merge(row, -1, Integer::sum) < 0) {
        unmatched.add(row);
      }
    }
    return unmatched;
  }
}
