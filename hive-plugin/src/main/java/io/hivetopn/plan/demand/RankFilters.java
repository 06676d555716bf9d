package io.hivetopn.plan.demand;

import static io.hivetopn.plan.demand.RankCeilings.NONE;

import io.hivetopn.plan.graph.Operators;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.jspecify.annotations.Nullable;

/**
 * Finds the highest rank that the filters after a window keep, through any projections.
 *
 * <pre>
 * SELECT * FROM (SELECT r AS place, price FROM ranked) x WHERE place &lt;= 3 AND price &gt; 0
 * </pre>
 */
public final class RankFilters {
  private final Operator<?> window;
  private final RankPredicate predicate;

  private RankFilters(Operator<?> window, WindowFunctionDef ranking) {
    this.window = window;
    predicate = new RankPredicate(ranking.getAlias());
  }

  /** Returns {@link Integer#MAX_VALUE} unless every consumer of the window has a ceiling. */
  public static int highestRankKept(Operator<?> window, WindowFunctionDef ranking) {
    return new RankFilters(window, ranking).afterOutput(window);
  }

  private int afterOutput(Operator<?> operator) {
    return operator.getChildOperators().stream().mapToInt(this::afterInput).max().orElse(NONE);
  }

  private int afterInput(Operator<?> operator) {
    Object conf = operator.getConf();
    if (!(conf instanceof FilterDesc || conf instanceof SelectDesc)
        || Operators.isStateful(operator)) {
      return NONE;
    }
    ExprNodeDesc condition =
        conf instanceof FilterDesc ? onWindow(((FilterDesc) conf).getPredicate(), operator) : null;
    return Math.min(
        condition == null ? NONE : predicate.read(condition).whenTrue, afterOutput(operator));
  }

  /** An expression on the operator's output, restated on the window's. */
  private @Nullable ExprNodeDesc onWindow(ExprNodeDesc expression, Operator<?> operator) {
    if (operator.equals(window)) {
      return expression;
    }
    ExprNodeDesc onInput = ColumnLineage.onInput(expression, operator, 0);
    return onInput == null ? null : onWindow(onInput, operator.getParentOperators().get(0));
  }
}
