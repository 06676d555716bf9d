package io.hivetopn.plan;

import org.apache.hadoop.hive.ql.plan.LimitDesc;

/** The rule for {@code LIMIT}. */
final class LimitRule {
  private LimitRule() {}

  static Outcome<Demand> apply(LimitDesc limit, Vertex vertex) {
    if (rowsRead(limit) >= Integer.MAX_VALUE) {
      return Outcome.refused("the limit and its offset are too large to drop a row");
    }
    if (!vertex.isSingleReducer() && offset(limit) > 0) {
      return Outcome.refused("each of several reducers skips the offset; ORDER BY makes it one");
    }
    // Several reducers each fill their own quota, with whatever they were sent beyond the bound.
    return Outcome.of(Demand.firstRows((int) rowsRead(limit), !vertex.isSingleReducer()));
  }

  /** Hive adds these two as ints. */
  static long rowsRead(LimitDesc limit) {
    return (long) offset(limit) + limit.getLimit();
  }

  static int offset(LimitDesc limit) {
    return limit.getOffset() == null ? 0 : limit.getOffset();
  }
}
