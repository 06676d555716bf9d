package io.hivetopn.store;

/** Bytes of heap that a store may use. Whatever grows reserves here before it allocates. */
final class Budget {
  private final long limit;
  private long used;
  private long peak;

  Budget(long limit) {
    this.limit = limit;
  }

  boolean tryReserve(long bytes) {
    if (bytes > limit - used) {
      return false;
    }
    used += bytes;
    peak = Math.max(peak, used);
    return true;
  }

  void release(long bytes) {
    used -= bytes;
  }

  long limit() {
    return limit;
  }

  long used() {
    return used;
  }

  long peak() {
    return peak;
  }
}
