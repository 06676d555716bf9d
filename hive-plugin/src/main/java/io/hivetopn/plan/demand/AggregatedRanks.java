package io.hivetopn.plan.demand;

import static java.util.Arrays.asList;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Constants;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIf;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFWhen;
import org.jspecify.annotations.Nullable;

/**
 * Finds how many rows of each group a {@code GROUP BY} after a window reads.
 *
 * <pre>
 * SELECT shop, max(CASE WHEN r = 1 THEN price END), max(CASE WHEN r = 2 THEN price END)
 * FROM ranked GROUP BY shop
 *
 * SELECT DISTINCT shop, first_value(id) OVER (PARTITION BY shop ORDER BY price) FROM sales
 * </pre>
 *
 * read two rows and one. Any further row falls into the same group as the first, and gives each
 * aggregate a NULL, which it ignores.
 */
final class AggregatedRanks {
  private static final List<String> IGNORE_NULLS =
      asList("avg", "collect_list", "collect_set", "count", "max", "min", "sum", "$sum0");

  private final Window window;

  /** The operators between the window and the aggregation, the last one first. */
  private final Deque<Operator<?>> path = new ArrayDeque<>();

  private AggregatedRanks(Window window) {
    this.window = window;
  }

  /** Null unless the window's only consumer is such an aggregation. */
  static @Nullable Bound boundOf(Window window, PlanGraph graph) {
    AggregatedRanks ranks = new AggregatedRanks(window);
    for (List<Operator<?>> next = graph.consumers(window.operator); next.size() == 1; ) {
      Operator<?> operator = next.get(0);
      if (operator.getConf() instanceof GroupByDesc) {
        return ranks.readBy((GroupByDesc) operator.getConf());
      }
      boolean passesEveryRow =
          operator.getConf() instanceof SelectDesc || operator.getIsReduceSink();
      if (!(passesEveryRow || Operators.isTopNKey(operator))
          || !Operators.computedBy(operator).stream().allMatch(Expressions::isRepeatable)) {
        return null;
      }
      ranks.path.push(operator);
      next = graph.consumers(operator);
    }
    return null;
  }

  private @Nullable Bound readBy(GroupByDesc aggregation) {
    if (!Getters.keys(aggregation).stream().map(this::onWindow).allMatch(this::isSameInGroup)) {
      return null;
    }
    List<AggregationDesc> calls = new ArrayList<>(Getters.calls(aggregation));
    calls.removeIf(
        call ->
            Extreme.of(call.getGenericUDAFEvaluator()) != null && isSameInGroup(argumentOf(call)));
    if (calls.isEmpty()) {
      return new Bound(TiePolicy.ROWS, 1);
    }
    return window.tightest(
        ranking -> {
          RankPredicate rank = new RankPredicate(ranking.getAlias());
          // The first row makes the group, even if no aggregate reads it.
          return calls.stream().mapToInt(call -> highestRankRead(call, rank)).reduce(1, Math::max);
        });
  }

  private int highestRankRead(AggregationDesc call, RankPredicate rank) {
    ExprNodeDesc argument = argumentOf(call);
    boolean ignoresNulls =
        IGNORE_NULLS.contains(call.getGenericUDAFName().toLowerCase(Locale.ROOT))
            && WindowFunctions.isBuiltIn(call.getGenericUDAFEvaluator());
    return ignoresNulls && argument != null && Expressions.isRepeatable(argument)
        ? highestRankWithValue(argument, rank)
        : RankCeilings.NONE;
  }

  /** Above which the expression is NULL. */
  private static int highestRankWithValue(ExprNodeDesc value, RankPredicate rank) {
    GenericUDF udf = Expressions.function(value);
    if (!(udf instanceof GenericUDFWhen || udf instanceof GenericUDFIf)) {
      return Constants.isNull(value) ? 0 : RankCeilings.NONE;
    }
    // Pairs of a condition and its value, and perhaps a value for all other rows.
    List<ExprNodeDesc> parts = Expressions.children(value);
    int highest =
        parts.size() % 2 == 0 ? 0 : highestRankWithValue(parts.get(parts.size() - 1), rank);
    for (int i = 0; i + 1 < parts.size(); i += 2) {
      int branch =
          Math.min(rank.read(parts.get(i)).whenTrue, highestRankWithValue(parts.get(i + 1), rank));
      highest = Math.max(highest, branch);
    }
    return highest;
  }

  private boolean isSameInGroup(@Nullable ExprNodeDesc value) {
    if (value == null || !Expressions.isRepeatable(value)) {
      return false;
    }
    if (Expressions.isConstant(value) || Expressions.contains(window.group, value)) {
      return true;
    }
    WindowFunctionDef function = window.functionOf(value);
    return function != null
        ? WindowFunctions.readsOnlyTheFirstRow(function)
        : Expressions.isComputed(value)
            && Expressions.children(value).stream().allMatch(this::isSameInGroup);
  }

  /** On the window's output; null for a call with several arguments or none. */
  private @Nullable ExprNodeDesc argumentOf(AggregationDesc call) {
    List<ExprNodeDesc> arguments = Getters.arguments(call);
    return arguments.size() == 1 ? onWindow(arguments.get(0)) : null;
  }

  private @Nullable ExprNodeDesc onWindow(ExprNodeDesc onAggregationInput) {
    ExprNodeDesc expression = onAggregationInput;
    for (Operator<?> operator : path) {
      expression = expression == null ? null : ColumnLineage.onInput(expression, operator, 0);
    }
    return expression;
  }
}
