package io.hivetopn.store;

/**
 * A store's cutoffs, for dropping rows before they are serialized. A group's cutoff is a key that k
 * rows, held or sent, are at least as good as. Reading them is optional: the store is right without
 * it.
 *
 * <p>The number that {@code find} returns holds until the store next changes. A group that the
 * store does not know has a number too, and no cutoff.
 */
public interface GroupCutoffs {
  int find(GroupKey key);

  /** The same as finding a key set to each word in turn, but faster. */
  void findAll(long[] words, int count, int[] groups);

  /** The same as finding each key in turn, but faster. */
  void findAll(GroupKey[] keys, int count, int[] groups);

  /** The prefix of the cutoff, or {@link Long#MAX_VALUE} if there is none. */
  long cutoffPrefix(int group);

  /** Points the view at the order bytes of the cutoff. Returns false if there is none. */
  boolean viewCutoff(int group, Slice view);

  /** Whether a row that equals the group's cutoff, which must exist, can be dropped too. */
  boolean excludesEqual(int group);
}
