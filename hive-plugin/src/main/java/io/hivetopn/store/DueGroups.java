package io.hivetopn.store;

import static io.hivetopn.store.Arena.NONE;

import java.util.function.IntConsumer;

/**
 * A few groups whose trims wait for each other. With many long lists, a trim mostly waits for
 * memory, as each row names the next. Walking several lists in step overlaps those waits, and the
 * trims then find their rows in the cache.
 */
final class DueGroups {
  private static final int CAPACITY = 12;

  private final int[] due = new int[CAPACITY];
  private final int[] cursors = new int[CAPACITY];
  private int size;

  /** Returns whether it is now full. The numbers of groups hold only until one is added. */
  boolean add(int group) {
    due[size++] = group;
    return size == CAPACITY;
  }

  void drain(Groups groups, Rows rows, IntConsumer trim) {
    for (int i = 0; i < size; i++) {
      cursors[i] = groups.list(due[i]);
    }
    for (boolean isWalking = size > 1; isWalking; ) {
      isWalking = false;
      for (int i = 0; i < size; i++) {
        if (cursors[i] != NONE) {
          cursors[i] = rows.next(cursors[i]);
          isWalking = true;
        }
      }
    }
    for (int i = 0; i < size; i++) {
      trim.accept(due[i]);
    }
    size = 0;
  }

  boolean isEmpty() {
    return size == 0;
  }
}
