package io.hivetopn.cutoff;

import io.hivetopn.store.GroupCutoffs;
import java.util.Arrays;

/**
 * Drops the rows that k others of their batch and group beat. This is for input that comes worst
 * first, where every row beats its group's cutoff. On other input it keeps too many, which is safe.
 */
final class BestOfBatch {
  private static final int SLOT_BITS = 10;

  private final int k;

  /** A slot is for one group, and forgets it when another comes. */
  private final int[] groupOf = new int[1 << SLOT_BITS];

  /** How many rows of that group have been kept, up to k, and the worst prefix among those. */
  private final int[] counts = new int[1 << SLOT_BITS];

  private final long[] worst = new long[1 << SLOT_BITS];

  BestOfBatch(int k) {
    this.k = k;
  }

  /** Narrows {@code rows}, whose groups are {@code groups[i]}, and returns how many are left. */
  int narrow(int[] rows, int[] groups, int size, long[] prefixes, GroupCutoffs cutoffs) {
    Arrays.fill(counts, 0);
    int firstKept = size;
    // From the end, where the best are.
    for (int i = size - 1; i >= 0; i--) {
      // Groups that the store does not know all have one number.
      if (cutoffs.cutoffPrefix(groups[i]) == Long.MAX_VALUE
          || admits(groups[i], prefixes[rows[i]])) {
        rows[--firstKept] = rows[i];
      }
    }
    System.arraycopy(rows, firstKept, rows, 0, size - firstKept);
    return size - firstKept;
  }

  private boolean admits(int group, long prefix) {
    int slot = (group * 0x9e3779b9) >>> (Integer.SIZE - SLOT_BITS);
    if (counts[slot] == 0 || groupOf[slot] != group) {
      groupOf[slot] = group;
      counts[slot] = 1;
      worst[slot] = prefix;
    } else if (counts[slot] < k) {
      counts[slot]++;
      worst[slot] = Math.max(worst[slot], prefix);
    }
    return prefix <= worst[slot];
  }
}
