package io.hivetopn.store;

import java.io.Serializable;

/** How much of a sorted group can reach the answer: its first k, counted by a policy. */
public final class Bound implements Serializable {
  private static final long serialVersionUID = 1L;

  private final TiePolicy policy;
  private final int k;

  public Bound(TiePolicy policy, int k) {
    if (k < 0) {
      throw new IllegalArgumentException("k is negative: " + k);
    }
    this.policy = policy;
    this.k = k;
  }

  public TiePolicy policy() {
    return policy;
  }

  public int k() {
    return k;
  }

  /** A bound that keeps every row that either of the two keeps. */
  public Bound union(Bound other) {
    return new Bound(policy, Math.max(k, other.k)).atLeast(other.policy);
  }

  /** The same k, under whichever of the two policies keeps more. */
  public Bound atLeast(TiePolicy other) {
    return policy.compareTo(other) >= 0 ? this : new Bound(other, k);
  }

  @Override
  public String toString() {
    return k + " " + policy.unit(k);
  }
}
