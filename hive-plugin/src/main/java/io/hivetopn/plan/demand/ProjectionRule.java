package io.hivetopn.plan.demand;

import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import org.apache.hadoop.hive.ql.exec.Operator;

/**
 * The rule for a projection, which gives one row for each row.
 *
 * <pre>
 * SELECT * FROM (SELECT price * qty AS total FROM sales) x ORDER BY total LIMIT 10
 * </pre>
 *
 * needs of {@code sales} the first ten rows by {@code price * qty}.
 */
final class ProjectionRule {
  private ProjectionRule() {}

  static Outcome<Demand> apply(Operator<?> projection, Demand demand) {
    return Operators.isStateful(projection)
        ? Outcome.refused(Reason.STATEFUL)
        : demand.through(projection, 0, Outcome.refused(Reason.OTHER_ORDER));
  }
}
