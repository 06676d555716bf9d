package io.hivetopn.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The invariants of a store, which its property tests check after each change.
 *
 * <pre>
 * a group's list: | new rows, in any order | sorted rows, the best first |
 * </pre>
 *
 * <p>The cutoff is the last of the sorted rows, or a bare one outside the list, or there is none.
 */
final class Integrity {
  private final Bound bound;
  private final Rows rows;
  private final Groups groups;
  private final Set<Integer> reached = new HashSet<>();
  private int groupsSeen;

  Integrity(Bound bound, Rows rows, Groups groups) {
    this.bound = bound;
    this.rows = rows;
    this.groups = groups;
  }

  void check(Budget budget) throws IOException {
    groups.forEach(this::checkGroup);
    require(groupsSeen == groups.size(), "the table counts its groups");
    rows.arena.forEach(row -> require(reached.remove(row), "every live row is of a group"));
    require(reached.isEmpty(), "no group has a row that was freed");
    require(
        budget.used() == rows.arena.sizeInBytes() + groups.sizeInBytes(),
        "the budget pays for what is allocated, and no more");
  }

  private void checkGroup(int group) {
    groupsSeen++;
    List<Integer> list = new ArrayList<>();
    for (int row = groups.list(group); row != Arena.NONE; row = rows.next(row)) {
      require(reached.add(row) && !rows.isBareCutoff(row), "a list has whole rows of its own");
      list.add(row);
    }
    require(groups.newRows(group) <= list.size(), "the new rows are in the list");
    List<Integer> sorted = list.subList(groups.newRows(group), list.size());
    require(
        groups.sortedRows(group) == Integer.highestOneBit(sorted.size()),
        "the sorted rows are counted");
    for (int i = 1; i < sorted.size(); i++) {
      require(rows.compare(sorted.get(i - 1), sorted.get(i)) <= 0, "the sorted rows are in order");
    }
    checkCutoff(group, list, sorted);
  }

  private void checkCutoff(int group, List<Integer> list, List<Integer> sorted) {
    int cutoff = groups.cutoff(group);
    if (cutoff == Arena.NONE) {
      require(groups.cutoffPrefix(group) == Long.MAX_VALUE, "no cutoff has no prefix");
      return;
    }
    require(groups.cutoffPrefix(group) == rows.prefix(cutoff), "the table has the cutoff's prefix");
    require(list.stream().allMatch(row -> rows.compare(row, cutoff) <= 0), "no row is beyond it");
    if (rows.isBareCutoff(cutoff)) {
      require(reached.add(cutoff), "a bare cutoff is of one group");
    } else {
      require(
          sorted.size() >= bound.k() && sorted.get(sorted.size() - 1) == cutoff,
          "a cutoff ends k sorted rows or more");
    }
  }

  private static void require(boolean holds, String invariant) {
    if (!holds) {
      throw new IllegalStateException("It does not hold that " + invariant);
    }
  }
}
