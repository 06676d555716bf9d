package io.hivetopn.plan;

import org.apache.hadoop.hive.ql.plan.LimitDesc;

/** The rule for {@code LIMIT}. */
final class LimitRule {
  private LimitRule() {}

  static Outcome<Demand> apply(LimitDesc limit, Vertex vertex, Outcome<Demand> after) {
    if (rowsRead(limit) >= Integer.MAX_VALUE) {
      return Outcome.refused("the limit and its offset are too large to drop a row");
    }
    if (vertex.isSingleReducer()) {
      return Outcome.of(Demand.firstRows((int) rowsRead(limit)));
    }
    // Each task takes its own first rows. That loses nothing only where a later limit takes no more
    // of them by the same order, as after SORT BY. Otherwise a task would fill its quota with rows
    // or groups that other tasks have dropped.
    if (offset(limit) == 0 && after.isProved() && isSortedLimit(after.get(), limit.getLimit())) {
      Demand later = after.get();
      return Outcome.of(new Demand(later.bound, later.partition, later.order, true));
    }
    return Outcome.refused(
        "each of several reducers applies the limit for itself; ORDER BY makes it one limit");
  }

  /** Hive adds these two as ints. */
  static long rowsRead(LimitDesc limit) {
    return (long) offset(limit) + limit.getLimit();
  }

  static int offset(LimitDesc limit) {
    return limit.getOffset() == null ? 0 : limit.getOffset();
  }

  private static boolean isSortedLimit(Demand demand, int atMost) {
    return demand.partition.isEmpty()
        && !demand.order.isEmpty()
        && !demand.bound.policy().keepsTies()
        && demand.bound.k() <= atMost;
  }
}
