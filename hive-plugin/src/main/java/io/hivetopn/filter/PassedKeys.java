package io.hivetopn.filter;

import io.hivetopn.key.KeyWriter;
import io.hivetopn.store.RowKey;
import java.io.IOException;

/** What a filter knows of the rows that have passed it, from which it makes its cutoffs. */
interface PassedKeys {
  /**
   * Whether a row with this hash of its keys can teach nothing new. It then passes, which is always
   * safe, without being serialized.
   */
  default boolean hasSeen(long fingerprint) {
    return false;
  }

  /** Counts a row that passes. The key's group is set, and the writer holds its bytes. */
  void count(RowKey key, KeyWriter bytes) throws IOException;

  /** The groups that have a cutoff of their own, or are on their way to one. */
  default long groupsOpened() {
    return 1;
  }

  /**
   * How many keys it takes to give those groups their cutoffs, or fewer if so many have not come.
   */
  long keysNeeded();

  /** How often memory ran out. */
  default long flushes() {
    return 0;
  }

  /** A trial of the back-off has ended. */
  default void endTrial() {}

  void finish() throws IOException;
}
