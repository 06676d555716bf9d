package io.hivetopn.plan.demand;

import static io.hivetopn.plan.demand.RankCeilings.NONE;

import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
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

  /** For a condition on the window's output, the highest rank at which it can be true. */
  private final ToIntFunction<ExprNodeDesc> ceiling;

  private RankFilters(Operator<?> window, ToIntFunction<ExprNodeDesc> ceiling) {
    this.window = window;
    this.ceiling = ceiling;
  }

  /** Returns {@link Integer#MAX_VALUE} unless every consumer of the window has a ceiling. */
  public static int highestRankKept(Operator<?> window, WindowFunctionDef ranking) {
    RankPredicate predicate = new RankPredicate(ranking.getAlias());
    return new RankFilters(window, condition -> predicate.read(condition).whenTrue)
        .afterOutput(window);
  }

  /** Whether every consumer of the window keeps only rows that meet such a condition. */
  static boolean allRequire(Operator<?> window, Predicate<ExprNodeDesc> conjunct) {
    return new RankFilters(
                window, condition -> Expressions.conjuncts(condition).anyMatch(conjunct) ? 1 : NONE)
            .afterOutput(window)
        < NONE;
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
        condition == null ? NONE : ceiling.applyAsInt(condition), afterOutput(operator));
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
