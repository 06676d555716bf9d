package io.hivetopn.firstpass;

import io.hivetopn.compat.Getters;
import io.hivetopn.firstpass.FirstPassSpec.Aggregate;
import io.hivetopn.plan.demand.ColumnLineage;
import io.hivetopn.plan.demand.Demand;
import io.hivetopn.plan.demand.Extreme;
import io.hivetopn.plan.demand.Origin;
import io.hivetopn.plan.demand.SortKey;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFCount;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFSum;
import org.jspecify.annotations.Nullable;

/**
 * A proof that the answer needs only the k groups with the best value of one aggregate, and those
 * that tie with them.
 *
 * <pre>
 * SELECT page, count(*) AS n, max(ts) FROM visits GROUP BY page ORDER BY n DESC LIMIT 10
 * </pre>
 *
 * No task can tell which they are, as a page that is rare in each may be common in all. That takes
 * a first pass over the whole table.
 */
final class TopGroups {

  /** The aggregation before the shuffle. */
  final Operator<?> aggregation;

  /** On its input. Unlike its own keys, these do not include the arguments of a DISTINCT. */
  final List<ExprNodeDesc> keys;

  final Aggregate function;

  /** The place of the aggregate among its calls. */
  final int call;

  /** Null for {@code count(*)}. */
  final @Nullable ExprNodeDesc argument;

  final int k;

  /** On the output of the aggregation that merges. */
  final SortKey order;

  private TopGroups(
      Operator<?> aggregation,
      List<ExprNodeDesc> keys,
      Aggregate function,
      int call,
      Demand demand) {
    this.aggregation = aggregation;
    this.keys = keys;
    this.function = function;
    this.call = call;
    List<ExprNodeDesc> arguments = Getters.arguments(callsOf(aggregation).get(call));
    argument = arguments.isEmpty() ? null : arguments.get(0);
    k = demand.bound.k();
    order = demand.order.get(0);
  }

  /**
   * For the sink between the two halves of an aggregation.
   *
   * @param demand on the output of the second half
   */
  static Outcome<TopGroups> of(
      Operator<?> sink, Operator<?> merging, Demand demand, PlanGraph graph) {
    // A dense_rank counts the distinct values of the aggregate, and not groups.
    if (demand.assumesSorted
        || demand.order.isEmpty()
        || demand.bound.policy() == TiePolicy.DISTINCT_KEYS
        || !demand.group.stream().allMatch(Expressions::isConstant)) {
      return Outcome.refused(Reason.NOT_FIRST_GROUPS);
    }
    Operator<?> hashing = Operators.soleParent(sink);
    if (hashing == null
        || !Operators.isHashAggregation(hashing)
        || hashing.getNumChild() != 1
        || graph.senders(merging).size() != 1
        || !(graph.vertexOf(hashing).work instanceof MapWork)
        || ((GroupByDesc) merging.getConf()).getMode() != GroupByDesc.Mode.MERGEPARTIAL
        || ((GroupByDesc) merging.getConf()).isGroupingSetsPresent()
        || ((GroupByDesc) hashing.getConf()).isGroupingSetsPresent()) {
      return Outcome.refused(Reason.NOT_ONE_AGGREGATION);
    }
    SortKey first = demand.order.get(0);
    int call = partialCallOf(first.expression, merging, sink, hashing);
    Aggregate function = call < 0 ? null : functionOf(callsOf(hashing).get(call));
    if (function == null || first.isDescending() == (function == Aggregate.MIN)) {
      return Outcome.refused(Reason.UNBOUNDED_AGGREGATE);
    }
    List<ExprNodeDesc> keys = new ArrayList<>();
    for (ExprNodeDesc key : Getters.keys((GroupByDesc) merging.getConf())) {
      ExprNodeDesc sent = ColumnLineage.onInput(key, sink, 0);
      keys.add(sent == null ? null : ColumnLineage.onInput(sent, hashing, 0));
    }
    if (keys.contains(null)) {
      return Outcome.refused(Reason.NOT_ONE_AGGREGATION);
    }
    keys.removeIf(Expressions::isConstant);
    return keys.isEmpty()
        ? Outcome.refused(Reason.NOT_ONE_AGGREGATION)
        : Outcome.of(new TopGroups(hashing, keys, function, call, demand));
  }

  /** All that the aggregation computes from a row. */
  List<ExprNodeDesc> expressions() {
    List<ExprNodeDesc> all = new ArrayList<>(Getters.keys((GroupByDesc) aggregation.getConf()));
    callsOf(aggregation).forEach(each -> all.addAll(Getters.arguments(each)));
    return all;
  }

  /** The call before the shuffle whose results the key merges, or -1. */
  private static int partialCallOf(
      ExprNodeDesc key, Operator<?> merging, Operator<?> sink, Operator<?> hashing) {
    if (!Expressions.isColumn(key)) {
      return -1;
    }
    Origin origin = ColumnLineage.of((ExprNodeColumnDesc) key, merging);
    ExprNodeDesc partial =
        origin.kind == Origin.Kind.FUNCTION && origin.function.isEmpty()
            ? ColumnLineage.onInput(origin.expressions.get(0), sink, 0)
            : null;
    if (!(partial instanceof ExprNodeColumnDesc)) {
      return -1;
    }
    GroupByDesc desc = (GroupByDesc) hashing.getConf();
    int place = Getters.outputNames(desc).indexOf(((ExprNodeColumnDesc) partial).getColumn());
    return Math.max(-1, place - Getters.keys(desc).size());
  }

  private static @Nullable Aggregate functionOf(AggregationDesc call) {
    Class<?> evaluator = call.getGenericUDAFEvaluator().getClass();
    if (call.getDistinct() || Getters.arguments(call).size() > 1) {
      return null;
    }
    if (evaluator == GenericUDAFCount.GenericUDAFCountEvaluator.class) {
      return Aggregate.COUNT;
    }
    if (evaluator.getEnclosingClass() == GenericUDAFSum.class) {
      return Aggregate.SUM;
    }
    Extreme extreme = Extreme.of(call.getGenericUDAFEvaluator());
    return extreme == null ? null : Aggregate.valueOf(extreme.name());
  }

  private static List<AggregationDesc> callsOf(Operator<?> aggregation) {
    return Getters.calls((GroupByDesc) aggregation.getConf());
  }
}
