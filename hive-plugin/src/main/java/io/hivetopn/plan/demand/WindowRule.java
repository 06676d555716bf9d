package io.hivetopn.plan.demand;

import static java.util.stream.Collectors.toList;

import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.parse.PTFInvocationSpec.NullOrder;
import org.apache.hadoop.hive.ql.parse.PTFInvocationSpec.Order;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.PTFDesc;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.PTFQueryInputDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;
import org.jspecify.annotations.Nullable;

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
 */
final class WindowRule {
  private WindowRule() {}

  static Outcome<Demand> apply(Operator<?> operator) {
    PTFDesc desc = (PTFDesc) operator.getConf();
    if (!desc.forWindowing() || !(desc.getFuncDef().getInput() instanceof PTFQueryInputDef)) {
      return Outcome.refused(Reason.BEFORE_THE_LIMIT, Operators.inSql(operator));
    }
    WindowTableFunctionDef window = Operators.windowOf(operator);
    Bound filtered = tightestFilter(operator, window);
    if (filtered == null) {
      return Outcome.refused(Reason.NO_RANK_FILTER);
    }
    Outcome<Reach> reach = Outcome.of(Reach.BACKWARDS);
    for (WindowFunctionDef function : window.getWindowFunctions()) {
      reach = reach.then(others -> WindowFunctions.reachOf(function).map(others::beside));
    }
    return reach
        .then(all -> all.widen(filtered))
        .map(bound -> Demand.ofWindow(bound, group(window), order(window)));
  }

  private static @Nullable Bound tightestFilter(
      Operator<?> operator, WindowTableFunctionDef window) {
    Bound tightest = null;
    for (WindowFunctionDef function : window.getWindowFunctions()) {
      TiePolicy policy = WindowFunctions.policyOf(function);
      if (policy != null) {
        int k = RankFilters.highestRankKept(operator, function);
        if (k < (tightest == null ? RankCeilings.NONE : tightest.k())) {
          tightest = new Bound(policy, k);
        }
      }
    }
    return tightest;
  }

  private static List<ExprNodeDesc> group(WindowTableFunctionDef window) {
    return window.getPartition().getExpressions().stream()
        .map(PTFExpressionDef::getExprNode)
        .collect(toList());
  }

  private static List<SortKey> order(WindowTableFunctionDef window) {
    return window.getOrder().getExpressions().stream()
        .map(
            key ->
                SortKey.of(
                    key.getExprNode(),
                    key.getOrder() == Order.DESC,
                    key.getNullOrder() == NullOrder.NULLS_FIRST))
        .collect(toList());
  }
}
