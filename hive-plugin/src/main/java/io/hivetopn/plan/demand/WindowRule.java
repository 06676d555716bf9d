package io.hivetopn.plan.demand;

import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.Bound;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.PTFDesc;
import org.apache.hadoop.hive.ql.plan.ptf.PTFQueryInputDef;

/**
 * The rule for a window, where a demand starts.
 *
 * <pre>
 * SELECT * FROM (
 *   SELECT row_number() OVER w AS r, lead(price, 2) OVER w FROM sales
 *   WINDOW w AS (PARTITION BY shop ORDER BY price)) x
 * WHERE r &lt;= 3
 * </pre>
 *
 * needs five rows of each shop: the three that the filter keeps, and two that {@code lead} reads.
 * Without such a filter, it tries the other ways in which a query uses only the first rows.
 */
final class WindowRule {
  private WindowRule() {}

  static Outcome<Demand> apply(Operator<?> operator, Outcome<Demand> onOutput, PlanGraph graph) {
    PTFDesc desc = (PTFDesc) operator.getConf();
    if (!desc.forWindowing() || !(desc.getFuncDef().getInput() instanceof PTFQueryInputDef)) {
      return Outcome.refused(Reason.BEFORE_THE_LIMIT, Operators.inSql(operator));
    }
    Window window = new Window(operator);
    Bound used = window.tightest(ranking -> RankFilters.highestRankKept(operator, ranking));
    if (used == null) {
      used = AggregatedRanks.boundOf(window, graph);
    }
    if (used != null) {
      return window.needs(used);
    }
    Demand extremes = WindowExtremeRule.apply(window);
    if (extremes != null) {
      return Outcome.of(extremes);
    }
    return onOutput.isProved()
        ? WindowLimitRule.apply(window, onOutput.get())
        : Outcome.refused(Reason.NO_RANK_FILTER);
  }
}
