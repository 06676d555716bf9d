package io.hivetopn.maxby;

import java.util.Arrays;

/** The n-th greatest of some numbers, in a heap that grows with them and not with n. */
final class Threshold {
  private static final double[] EMPTY = {};

  /** The least is first, and none is greater than those at 2i + 1 and 2i + 2. */
  private double[] heap = EMPTY;

  private int size;
  private double value = Double.NEGATIVE_INFINITY;

  /** Negative infinity until there are n. */
  double value() {
    return value;
  }

  /** Takes a number that is not below the threshold, and not NaN. */
  void add(double number, int n) {
    if (size < n) {
      append(number, n);
    } else {
      replaceLeast(number);
    }
    value = size == n ? heap[0] : value;
  }

  private void append(double number, int n) {
    if (size == heap.length) {
      heap = Arrays.copyOf(heap, (int) Math.min(n, 2L * size + 1));
    }
    int at = size++;
    for (; at > 0 && heap[(at - 1) / 2] > number; at = (at - 1) / 2) {
      heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = number;
  }

  private void replaceLeast(double number) {
    int at = 0;
    while (at < size / 2) {
      int left = 2 * at + 1;
      int child = left + 1 < size && heap[left + 1] < heap[left] ? left + 1 : left;
      if (heap[child] >= number) {
        break;
      }
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = number;
  }
}
