package io.hivetopn.plan.demand;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/**
 * The rule for a sink: finds a demand's group and order at the start of the sink's own key.
 *
 * <pre>
 * rank() OVER (PARTITION BY shop ORDER BY price)
 * </pre>
 *
 * is met by a sink that sorts by (shop, price), or by (shop, price, id) where Hive has merged a
 * later {@code SORT BY} into it. Either way, rows tie on (shop, price).
 */
final class SinkRule {
  private SinkRule() {}

  /** What the operators before a sink must give it. */
  static Outcome<Demand> apply(Operator<?> sink, Demand demand) {
    return translate(sink, demand)
        .then(onInput -> beforeSorting(Operators.asSink(sink).getConf(), onInput));
  }

  /** Restates a reducer's demand in terms of the sink's input. */
  static Outcome<Demand> translate(Operator<?> sink, Demand demand) {
    return demand.through(sink, 0, Outcome.refused(Reason.OTHER_ORDER));
  }

  /** Settles what a translated demand assumes about order, so that it can go on upstream. */
  private static Outcome<Demand> beforeSorting(ReduceSinkDesc sink, Demand demand) {
    // Under SORT BY rand(), a bound upstream would draw other numbers than the sink does.
    for (ExprNodeDesc key : keys(sink)) {
      if (!Expressions.isRepeatable(key)) {
        return Demand.notRepeatable(key);
      }
    }
    return demand.assumesSorted ? locate(sink, demand).map(KeptRows::demand) : Outcome.of(demand);
  }

  /** Says which columns of the key a translated demand rests on. */
  static Outcome<KeptRows> locate(ReduceSinkDesc sink, Demand demand) {
    List<ExprNodeDesc> keys = keys(sink);
    if (keys.stream().anyMatch(Expressions::isStateful)) {
      return Outcome.refused(Reason.STATEFUL);
    }
    if (!demand.counted.isEmpty()) {
      return Outcome.refused(Reason.OTHER_ORDER);
    }
    int groupEnd = 0;
    while (groupEnd < keys.size() && isSettled(keys.get(groupEnd), demand.group)) {
      groupEnd++;
    }
    List<ExprNodeDesc> group = keys.subList(0, groupEnd);
    if (!Expressions.groupAlike(group, demand.group)) {
      return Outcome.refused(Reason.OTHER_ORDER);
    }
    List<SortKey> order =
        SortKey.listOf(keys, sink.getOrder(), sink.getNullOrder()).subList(groupEnd, keys.size());
    int common = SortKey.commonPrefix(demand.order, SortKey.effective(order, group));
    return demand
        .onPrefix(common, Outcome.refused(Reason.OTHER_ORDER))
        .map(met -> keep(met, group, order));
  }

  /** Ties are counted on the demand's keys alone. Where they don't count, later keys break them. */
  private static KeptRows keep(Demand demand, List<ExprNodeDesc> group, List<SortKey> order) {
    int end = demand.bound.policy().keepsTies() ? 0 : order.size();
    if (end == 0 && !demand.order.isEmpty()) {
      end = order.indexOf(SortKey.effective(order, group).get(demand.order.size() - 1)) + 1;
    }
    return new KeptRows(demand, new ArrayList<>(group), order.subList(0, end));
  }

  /**
   * The keys that every kind of sink sorts by. The arguments of {@code DISTINCT} aggregates may
   * follow, or the further keys of a sink that was merged into this one.
   */
  private static List<ExprNodeDesc> keys(ReduceSinkDesc sink) {
    return Getters.keys(sink).subList(0, sink.getNumDistributionKeys());
  }

  private static boolean isSettled(ExprNodeDesc key, List<ExprNodeDesc> group) {
    return Expressions.isConstant(key) || Expressions.contains(group, key);
  }
}
