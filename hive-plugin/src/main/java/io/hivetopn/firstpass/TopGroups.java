package io.hivetopn.firstpass;

import io.hivetopn.compat.Getters;
import io.hivetopn.firstpass.FirstPassSpec.Aggregate;
import io.hivetopn.plan.demand.Demand;
import io.hivetopn.plan.demand.Extreme;
import io.hivetopn.plan.demand.SortKey;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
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

  /** The place of the aggregate among its calls, or -1 for a distinct count, which reads a key. */
  final int call;

  /** Null for {@code count(*)}. */
  final @Nullable ExprNodeDesc argument;

  final int k;

  /** On the output of the last aggregation. */
  final SortKey order;

  private TopGroups(
      Operator<?> aggregation,
      List<ExprNodeDesc> keys,
      Aggregate function,
      int call,
      @Nullable ExprNodeDesc argument,
      Demand demand) {
    this.aggregation = aggregation;
    this.keys = keys;
    this.function = function;
    this.call = call;
    this.argument = argument;
    k = demand.bound.k();
    order = demand.order.get(0);
  }

  /**
   * For the aggregation whose groups are ranked.
   *
   * @param demand on its output
   */
  static Outcome<TopGroups> of(Operator<?> ranked, Demand demand, PlanGraph graph) {
    // A dense_rank counts the distinct values of the aggregate, and not groups.
    if (demand.assumesSorted
        || demand.order.isEmpty()
        || demand.bound.policy() == TiePolicy.DISTINCT_KEYS
        || !demand.group.stream().allMatch(Expressions::isConstant)) {
      return Outcome.refused(Reason.NOT_FIRST_GROUPS);
    }
    AggregationPath path = AggregationPath.endingAt(ranked, graph);
    if (path == null) {
      return Outcome.refused(Reason.NOT_ONE_AGGREGATION);
    }
    List<ExprNodeDesc> keys = new ArrayList<>();
    Getters.keys((GroupByDesc) ranked.getConf())
        .forEach(key -> keys.add(path.sourceOf(key, ranked)));
    if (keys.contains(null) || keys.stream().allMatch(Expressions::isConstant)) {
      return Outcome.refused(Reason.NOT_ONE_AGGREGATION);
    }
    keys.removeIf(Expressions::isConstant);

    SortKey first = demand.order.get(0);
    AggregationPath.Call call = path.callBehind(first.expression);
    Aggregate function = call == null ? null : functionOf(call.desc());
    if (call == null || function == null || first.isDescending() == (function == Aggregate.MIN)) {
      return Outcome.refused(Reason.UNBOUNDED_AGGREGATE);
    }
    List<ExprNodeDesc> arguments = Getters.arguments(call.desc());
    if (call.aggregation == path.first && !call.desc().getDistinct()) {
      ExprNodeDesc argument = arguments.isEmpty() ? null : arguments.get(0);
      return Outcome.of(new TopGroups(path.first, keys, function, call.place, argument, demand));
    }
    // Counting the groups of (page, user) for each page, as Hive's optimizer has it do, counts
    // distinct users too.
    Stream<@Nullable ExprNodeDesc> sources =
        arguments.isEmpty()
            ? path.keysBefore(call.aggregation)
            : Stream.of(path.sourceOf(arguments.get(0), call.aggregation));
    ExprNodeDesc counted =
        sources
            .filter(
                each ->
                    each != null
                        && !Expressions.isConstant(each)
                        && !Expressions.contains(keys, each))
            .findFirst()
            .orElse(null);
    return function == Aggregate.COUNT && counted != null
        ? Outcome.of(new TopGroups(path.first, keys, Aggregate.DISTINCT_COUNT, -1, counted, demand))
        : Outcome.refused(Reason.UNBOUNDED_AGGREGATE);
  }

  boolean isDistinctCount() {
    return function == Aggregate.DISTINCT_COUNT;
  }

  /** All that the aggregation computes from a row. */
  List<ExprNodeDesc> expressions() {
    List<ExprNodeDesc> all = new ArrayList<>(Getters.keys((GroupByDesc) aggregation.getConf()));
    callsOf(aggregation).forEach(each -> all.addAll(Getters.arguments(each)));
    return all;
  }

  private static @Nullable Aggregate functionOf(AggregationDesc call) {
    Class<?> evaluator = call.getGenericUDAFEvaluator().getClass();
    if (Getters.arguments(call).size() > 1) {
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
