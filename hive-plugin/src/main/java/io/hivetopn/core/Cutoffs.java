package io.hivetopn.core;

/**
 * A store's cutoffs, for dropping rows before they are serialized. A partition's cutoff is a key
 * that k rows, held or sent, are at least as good as. Reading them is optional: the store is right
 * without it.
 *
 * <p>The number that {@code find} returns holds until the store next changes. A partition that the
 * store does not know has a number too, and no cutoff.
 */
public interface Cutoffs {
  Bound bound();

  int find(PartitionKey key);

  /** The same as finding a key set to each word in turn, but faster. */
  void findAll(long[] words, int count, int[] partitions);

  /** The prefix of the cutoff, or {@link Long#MAX_VALUE} if there is none. */
  long cutoffPrefix(int partition);

  /** Points the view at the order bytes of the cutoff. Returns false if there is none. */
  boolean viewCutoff(int partition, Slice view);

  /** Whether a row that equals the partition's cutoff, which must exist, can be dropped too. */
  boolean excludesEqual(int partition);
}
