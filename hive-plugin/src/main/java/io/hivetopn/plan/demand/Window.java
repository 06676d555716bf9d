package io.hivetopn.plan.demand;

import static java.util.stream.Collectors.toList;

import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.List;
import java.util.function.ToIntFunction;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.parse.PTFInvocationSpec.NullOrder;
import org.apache.hadoop.hive.ql.parse.PTFInvocationSpec.Order;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;
import org.jspecify.annotations.Nullable;

/** What a window operator computes. Its keys have the same names on its input and its output. */
public final class Window {
  public final Operator<?> operator;
  public final List<WindowFunctionDef> functions;
  final List<ExprNodeDesc> group;
  final List<SortKey> order;

  public Window(Operator<?> operator) {
    this.operator = operator;
    WindowTableFunctionDef window = Operators.windowOf(operator);
    functions = window.getWindowFunctions();
    group =
        window.getPartition().getExpressions().stream()
            .map(PTFExpressionDef::getExprNode)
            .collect(toList());
    order =
        window.getOrder().getExpressions().stream()
            .map(
                key ->
                    SortKey.of(
                        key.getExprNode(),
                        key.getOrder() == Order.DESC,
                        key.getNullOrder() == NullOrder.NULLS_FIRST))
            .collect(toList());
  }

  public boolean onlyRanks() {
    return !functions.isEmpty()
        && functions.stream().allMatch(function -> WindowFunctions.policyOf(function) != null);
  }

  /**
   * Which columns of a sink's key are the group, and which decide on peers. Only projections may
   * stand between the two.
   */
  public Outcome<KeptRows> keysAt(Operator<ReduceSinkDesc> sink) {
    Outcome<Demand> demand =
        Outcome.of(Demand.ofWindow(new Bound(TiePolicy.ROWS_WITH_TIES, 1), group, order));
    for (Operator<?> each = Operators.soleParent(operator);
        each != null;
        each = Operators.soleParent(each)) {
      Operator<?> projection = each;
      demand = demand.then(onOutput -> ProjectionRule.apply(projection, onOutput));
    }
    return demand
        .then(onOutput -> SinkRule.translate(sink, onOutput))
        .then(onInput -> SinkRule.locate(sink.getConf(), onInput));
  }

  /** The function whose result this is, or null. */
  @Nullable WindowFunctionDef functionOf(ExprNodeDesc output) {
    String name = Expressions.isColumn(output) ? ((ExprNodeColumnDesc) output).getColumn() : "";
    return functions.stream()
        .filter(function -> function.getAlias().equals(name))
        .findAny()
        .orElse(null);
  }

  /** The rows that the functions read to compute those within the bound. */
  Outcome<Bound> rowsRead(Bound bound) {
    Outcome<Reach> reach = Outcome.of(Reach.BACKWARDS);
    for (WindowFunctionDef function : functions) {
      reach = reach.then(others -> WindowFunctions.reachOf(function).map(others::beside));
    }
    return reach.then(all -> all.widen(bound));
  }

  /** The demand on the input, if the query uses only the rows within the bound of each group. */
  Outcome<Demand> needs(Bound ofEachGroup) {
    return rowsRead(ofEachGroup).map(bound -> Demand.ofWindow(bound, group, order));
  }

  /**
   * The tightest bound that the ceilings of the ranking functions give, or null if none has one.
   */
  @Nullable Bound tightest(ToIntFunction<WindowFunctionDef> ceilingOf) {
    Bound tightest = null;
    for (WindowFunctionDef function : functions) {
      TiePolicy policy = WindowFunctions.policyOf(function);
      if (policy != null) {
        int k = ceilingOf.applyAsInt(function);
        if (k < (tightest == null ? RankCeilings.NONE : tightest.k())) {
          tightest = new Bound(policy, k);
        }
      }
    }
    return tightest;
  }
}
