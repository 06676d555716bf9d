package io.hivetopn.plan.demand;

import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import org.apache.hadoop.hive.ql.plan.LimitDesc;

/**
 * The rule for {@code LIMIT}, where a demand starts.
 *
 * <pre>
 * SELECT * FROM sales ORDER BY price LIMIT 10 OFFSET 5
 * </pre>
 *
 * needs the first 15 rows to arrive. The limit knows no order: the sink before it supplies that.
 */
public final class LimitRule {
  private LimitRule() {}

  static Outcome<Demand> apply(LimitDesc limit, Vertex vertex) {
    if (rowsRead(limit) >= Integer.MAX_VALUE) {
      return Outcome.refused(Reason.HUGE_LIMIT);
    }
    if (!vertex.isSingleReducer() && offset(limit) > 0) {
      return Outcome.refused(Reason.OFFSET_IN_EACH_REDUCER);
    }
    // Several reducers each fill their own quota, with whatever they were sent beyond the bound.
    return Outcome.of(Demand.firstRows((int) rowsRead(limit), !vertex.isSingleReducer()));
  }

  /** Hive adds these two as ints. */
  public static long rowsRead(LimitDesc limit) {
    return (long) offset(limit) + limit.getLimit();
  }

  public static int offset(LimitDesc limit) {
    return limit.getOffset() == null ? 0 : limit.getOffset();
  }
}
