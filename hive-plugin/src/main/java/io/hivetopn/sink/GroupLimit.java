package io.hivetopn.sink;

/**
 * Decides whether a sink that takes single rows leaves them to its blocks. A large store misses the
 * processor's cache, and single rows cannot overlap their misses as a batch does. A lookup then
 * costs more than a place in a block, so the store pays only if it drops nearly every row.
 */
final class GroupLimit {
  static final int MAX_GROUPS = 1 << 18;

  /**
   * Keys that are drawn at random from 600,000 or more open groups at least so often until then.
   */
  private static final double MIN_OPENING_SHARE = 0.8;

  /** So many known keys in a row have come round, as in daily snapshots, and will again. */
  private static final int ROUND_ROWS = 256;

  private boolean isDecided;

  private long groups;
  private long testedAtLastGroup;

  /** Takes the totals before each row, and is true at most once. */
  boolean isReachedAt(long groupsOpened, long rowsTested) {
    if (isDecided) {
      return false;
    }
    if (groupsOpened > groups) {
      groups = groupsOpened;
      testedAtLastGroup = rowsTested;
    }
    isDecided = groups > MAX_GROUPS || rowsTested - testedAtLastGroup > ROUND_ROWS;
    return groups > MAX_GROUPS && groups > MIN_OPENING_SHARE * rowsTested;
  }
}
