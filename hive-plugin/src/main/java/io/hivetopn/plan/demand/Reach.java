package io.hivetopn.plan.demand;

import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;

/** How far past the current row a window's functions read. Rows before it are always there. */
final class Reach {
  static final Reach BACKWARDS = new Reach(0, false);
  static final Reach PEERS = new Reach(0, true);

  private final long rowsAhead;
  private final boolean readsPeers;

  private Reach(long rowsAhead, boolean readsPeers) {
    this.rowsAhead = rowsAhead;
    this.readsPeers = readsPeers;
  }

  static Reach rowsAhead(int rows) {
    return new Reach(rows, false);
  }

  /** Of two functions side by side. */
  Reach beside(Reach other) {
    return new Reach(Math.max(rowsAhead, other.rowsAhead), readsPeers || other.readsPeers);
  }

  /** Of a function whose argument reads on from each row that the function reads. */
  Reach plus(Reach argument) {
    return new Reach(rowsAhead + argument.rowsAhead, readsPeers || argument.readsPeers);
  }

  /** The rows that the functions read to compute those within the bound. */
  Outcome<Bound> widen(Bound bound) {
    if (bound.k() == 0) {
      return Outcome.of(bound);
    }
    if (bound.k() + rowsAhead >= Integer.MAX_VALUE) {
      return Outcome.refused(Reason.READS_TOO_FAR);
    }
    Bound wider =
        new Bound(bound.policy(), (int) (bound.k() + rowsAhead))
            .atLeast(readsPeers ? TiePolicy.ROWS_WITH_TIES : TiePolicy.ROWS);
    // On 10, 10, 10, 20, rank <= 1 with lead(x) reads the 20: the fourth row, but the second key.
    boolean readsPastTies = rowsAhead > 0 && wider.policy().keepsTies();
    return Outcome.of(readsPastTies ? wider.atLeast(TiePolicy.DISTINCT_KEYS) : wider);
  }
}
