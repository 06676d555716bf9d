package io.hivetopn.plan;

import io.hivetopn.compat.Features;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.ForwardDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.PTFDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;

/**
 * Works out the {@link Demand} at each point of a plan, from those of the points after it. A demand
 * starts at a limit or a window, and passes only through operators that have a rule here.
 */
final class Demands {
  private final PlanGraph graph;
  private final Map<Operator<?>, Outcome<Demand>> known = new HashMap<>();

  Demands(PlanGraph graph) {
    this.graph = graph;
  }

  /** What all consumers together need of an operator's output. */
  Outcome<Demand> onOutput(Operator<?> operator) {
    Outcome<Demand> demand = known.get(operator);
    if (demand == null) {
      demand = ofConsumers(operator);
      known.put(operator, demand);
    }
    return demand;
  }

  /** What the reducer needs, in terms of the sink's input. */
  Outcome<Demand> onSink(Operator<?> sink) {
    return onOutput(sink).then(d -> SinkRule.translate((ReduceSinkDesc) sink.getConf(), d));
  }

  private Outcome<Demand> ofConsumers(Operator<?> operator) {
    List<Operator<?>> consumers = graph.consumers(operator);
    if (consumers.isEmpty()) {
      return Outcome.refused("no limit or filter on a rank applies to these rows");
    }
    Outcome<Demand> all = onInput(consumers.get(0), operator);
    for (Operator<?> consumer : consumers.subList(1, consumers.size())) {
      all = all.then(demand -> onInput(consumer, operator).then(demand::union));
    }
    return all.isProved() || consumers.size() == 1
        ? all
        : Outcome.refused("several parts of the query read these rows, and in one " + all.reason());
  }

  private Outcome<Demand> onInput(Operator<?> operator, Operator<?> producer) {
    Object conf = operator.getConf();
    if (conf instanceof LimitDesc) {
      return LimitRule.apply((LimitDesc) conf, graph.vertexOf(operator));
    }
    if (conf instanceof PTFDesc) {
      return WindowRule.apply(operator);
    }
    if (conf instanceof SelectDesc) {
      return onOutput(operator).then(demand -> Projections.apply((SelectDesc) conf, demand));
    }
    if (conf instanceof GroupByDesc) {
      return onOutput(operator).then(demand -> AggregationRule.apply((GroupByDesc) conf, demand));
    }
    if (conf instanceof JoinDesc) {
      return onOutput(operator).then(demand -> JoinRule.apply(operator, producer, demand));
    }
    if (conf instanceof ReduceSinkDesc) {
      return onSink(operator).then(demand -> SinkRule.beforeSorting((ReduceSinkDesc) conf, demand));
    }
    if (conf instanceof FileSinkDesc || conf instanceof TableScanDesc) {
      // A file between two jobs keeps the rows, but not their order.
      return onOutput(operator).then(d -> d.assumesSorted ? obstacle(operator) : Outcome.of(d));
    }
    if (conf instanceof ForwardDesc || Features.isTopNKey(operator)) {
      return onOutput(operator);
    }
    return obstacle(operator);
  }

  private static Outcome<Demand> obstacle(Operator<?> operator) {
    return Outcome.refused(
        operator.getConf() instanceof FilterDesc
            ? "a filter, such as HAVING, comes between this shuffle and the limit or window"
            : "the operator " + operator + " comes between this shuffle and the limit or window");
  }
}
