package io.hivetopn.plan;

import io.hivetopn.compat.Getters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/** The rule for a sink: finds a demand's partition and order at the start of the sink's own key. */
final class SinkRule {
  private static final String OTHER_ORDER =
      "this shuffle is not sorted by the keys and directions of the limit or window";

  private SinkRule() {}

  /** Restates a reducer's demand in terms of the sink's input. */
  static Outcome<Demand> translate(ReduceSinkDesc sink, Demand demand) {
    Map<String, ExprNodeDesc> sources =
        Expressions.byName("KEY.", Getters.keyNames(sink), keys(sink));
    sources.putAll(Expressions.byName("VALUE.", Getters.valueNames(sink), Getters.values(sink)));
    return demand.through(sources, OTHER_ORDER);
  }

  /** Settles what a translated demand assumes about order, so that it can go on upstream. */
  static Outcome<Demand> beforeSorting(ReduceSinkDesc sink, Demand demand) {
    // Anything upstream would draw numbers of its own.
    for (ExprNodeDesc key : keys(sink)) {
      if (!Expressions.isRepeatable(key)) {
        return Outcome.refused(Demand.notRepeatable(key));
      }
    }
    return demand.assumesSorted ? locate(sink, demand).map(KeptRows::demand) : Outcome.of(demand);
  }

  /** Says which columns of the key a translated demand rests on. */
  static Outcome<KeptRows> locate(ReduceSinkDesc sink, Demand demand) {
    List<ExprNodeDesc> keys = keys(sink);
    if (keys.stream().anyMatch(Expressions::isStateful)) {
      return Outcome.refused(Projections.STATEFUL);
    }
    int partitionEnd = 0;
    while (partitionEnd < keys.size() && isSettled(keys.get(partitionEnd), demand.partition)) {
      partitionEnd++;
    }
    List<ExprNodeDesc> partition = keys.subList(0, partitionEnd);
    if (!Expressions.groupAlike(partition, demand.partition)) {
      return Outcome.refused(OTHER_ORDER);
    }
    List<SortKey> order =
        SortKey.listOf(keys, sink.getOrder(), sink.getNullOrder())
            .subList(partitionEnd, keys.size());
    int common = SortKey.commonPrefix(demand.order, SortKey.effective(order, partition));
    return demand.onPrefix(common, OTHER_ORDER).map(met -> keep(met, partition, order));
  }

  /** Ties are counted on the demand's keys alone. Where they don't count, later keys break them. */
  private static KeptRows keep(Demand demand, List<ExprNodeDesc> partition, List<SortKey> order) {
    int end = demand.bound.policy().keepsTies() ? 0 : order.size();
    while (SortKey.effective(order.subList(0, end), partition).size() < demand.order.size()) {
      end++;
    }
    return new KeptRows(demand, new ArrayList<>(partition), order.subList(0, end));
  }

  /**
   * The keys that every kind of sink sorts by. The arguments of {@code DISTINCT} aggregates may
   * follow, or the further keys of a sink that was merged into this one.
   */
  private static List<ExprNodeDesc> keys(ReduceSinkDesc sink) {
    return Getters.keys(sink).subList(0, sink.getNumDistributionKeys());
  }

  private static boolean isSettled(ExprNodeDesc key, List<ExprNodeDesc> partition) {
    return Expressions.isConstant(key) || Expressions.contains(partition, key);
  }
}
