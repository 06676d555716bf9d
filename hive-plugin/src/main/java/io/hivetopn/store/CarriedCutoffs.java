package io.hivetopn.store;

/**
 * The cutoffs of a finished {@link TopNStore}, and their budget, for one other store to start with.
 * It reaches nothing else of the task that left it.
 */
public final class CarriedCutoffs {
  final Bound bound;
  final int pageBytes;
  final Budget budget;
  final Rows rows;
  final Groups groups;

  CarriedCutoffs(Bound bound, int pageBytes, Budget budget, Rows rows, Groups groups) {
    this.bound = bound;
    this.pageBytes = pageBytes;
    this.budget = budget;
    this.rows = rows;
    this.groups = groups;
  }
}
