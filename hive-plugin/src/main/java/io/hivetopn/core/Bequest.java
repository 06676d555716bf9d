package io.hivetopn.core;

/**
 * The cutoffs of a finished {@link TopNStore}, and their budget, for one other store to start with.
 * It reaches nothing else of the task that left it.
 */
public final class Bequest {
  final Bound bound;
  final int pageBytes;
  final Budget budget;
  final Rows rows;
  final Partitions partitions;

  Bequest(Bound bound, int pageBytes, Budget budget, Rows rows, Partitions partitions) {
    this.bound = bound;
    this.pageBytes = pageBytes;
    this.budget = budget;
    this.rows = rows;
    this.partitions = partitions;
  }
}
