package io.hivetopn.plan.demand;

import static java.util.Collections.singletonList;

import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.jspecify.annotations.Nullable;

/**
 * The rule for the rows that equal their group's {@code max} or {@code min}.
 *
 * <pre>
 * SELECT * FROM (SELECT *, max(price) OVER (PARTITION BY shop) AS m FROM sales) x WHERE price = m
 * </pre>
 *
 * needs what {@code rank() = 1} by price would, though Hive does not sort the rows by it.
 */
final class WindowExtremeRule {
  private WindowExtremeRule() {}

  /** Null if the window is not of this shape. */
  static @Nullable Demand apply(Window window) {
    WindowFunctionDef function = window.functions.size() == 1 ? window.functions.get(0) : null;
    Extreme extreme = function == null ? null : Extreme.of(function.getWFnEval());
    if (function == null
        || extreme == null
        || !function.getWindowFrame().isStartUnbounded()
        || !function.getWindowFrame().isEndUnbounded()) {
      return null;
    }
    ExprNodeDesc argument = function.getArgs().get(0).getExprNode();
    Predicate<ExprNodeDesc> equalsExtreme =
        condition -> {
          List<ExprNodeDesc> sides = Expressions.children(condition);
          return Expressions.function(condition) instanceof GenericUDFOPEqual
              && Expressions.contains(sides, argument)
              && sides.stream().anyMatch(side -> window.functionOf(side) != null);
        };
    if (!Extreme.sortsAlike(argument)
        || Extreme.dependsOnFirstRow(argument, window.operator)
        || !Expressions.isRepeatable(argument)
        || !RankFilters.allRequire(window.operator, equalsExtreme)) {
      return null;
    }
    Bound best = new Bound(TiePolicy.ROWS_WITH_TIES, 1);
    return Demand.ofWindow(best, window.group, singletonList(extreme.orderOf(argument)))
        .confirmed();
  }
}
