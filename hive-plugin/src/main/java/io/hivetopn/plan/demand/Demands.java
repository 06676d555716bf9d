package io.hivetopn.plan.demand;

import io.hivetopn.plan.graph.LateralView;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.ForwardDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.LateralViewForwardDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.PTFDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;

/**
 * Works out the {@link Demand} at each point of a plan, from those of the points after it. A demand
 * starts at a limit or a window, and passes only through operators that have a rule here.
 */
public final class Demands {
  private final PlanGraph graph;
  private final Map<Operator<?>, Outcome<Demand>> known = new HashMap<>();

  /** The aggregations whose demand holds only if they pass on no more than so many groups. */
  private final Map<Operator<?>, Integer> firstGroups = new HashMap<>();

  private final Predicate<Vertex> canBeEdited;

  /**
   * The demands of one plan.
   *
   * @param canBeEdited whether a vertex can run operators of ours
   */
  public Demands(PlanGraph graph, Predicate<Vertex> canBeEdited) {
    this.graph = graph;
    this.canBeEdited = canBeEdited;
  }

  /** What all consumers together need of an operator's output. */
  public Outcome<Demand> onOutput(Operator<?> operator) {
    Outcome<Demand> demand = known.get(operator);
    if (demand == null) {
      demand = ofConsumers(operator);
      known.put(operator, demand);
    }
    return demand;
  }

  /** What a sink must send. */
  public Outcome<KeptRows> keptBy(Operator<ReduceSinkDesc> sink) {
    return onSink(sink).then(demand -> SinkRule.locate(sink.getConf(), demand));
  }

  /**
   * What a filter directly before a sink, an aggregation, a lateral view or a map join must pass.
   * It leaves out a key that a later operator computes, perhaps in another mode: an int that
   * overflows on the way has another value in a vector.
   */
  public Outcome<Demand> before(Operator<?> operator) {
    Demand ofExtreme = TableExtremeRule.apply(operator, graph);
    if (ofExtreme != null) {
      return Outcome.of(ofExtreme);
    }
    if (operator.getConf() instanceof LateralViewForwardDesc) {
      return beforeLateralView(operator);
    }
    if (Operators.isMapJoin(operator)) {
      return onOutput(operator)
          .then(Demand::onColumns)
          .then(demand -> FanOutRule.apply(operator, demand));
    }
    return onOutput(operator)
        .then(demand -> demand.assumesSorted ? Outcome.of(demand) : demand.onColumns())
        .then(
            demand ->
                operator.getIsReduceSink()
                    ? SinkRule.apply(operator, demand)
                    : AggregationRule.apply(operator, demand, graph));
  }

  /**
   * How many groups an aggregation may pass on from its one reducer, for the demands before it to
   * hold. Empty for any that is to stay as it is. See {@link TieBreakRule}.
   */
  public OptionalInt firstGroupsOf(Operator<?> operator) {
    graph.senders(operator).forEach(this::onOutput);
    if (operator.getConf() instanceof GroupByDesc) {
      operator.getParentOperators().forEach(this::onOutput);
    }
    Integer groups = firstGroups.get(operator);
    return groups == null ? OptionalInt.empty() : OptionalInt.of(groups);
  }

  private Outcome<Demand> beforeLateralView(Operator<?> fork) {
    LateralView view = LateralView.startingAt(fork);
    return view == null
        ? obstacle(fork)
        : onOutput(view.join)
            .then(Demand::onColumns)
            .then(demand -> FanOutRule.apply(view, demand));
  }

  private Outcome<Demand> throughAggregation(Operator<?> operator, Demand demand) {
    Demand withTiesBroken = TieBreakRule.apply(operator, demand, graph);
    if (withTiesBroken != null && !TieBreakRule.canSpoilLaterGroups(operator, graph)) {
      return Outcome.of(withTiesBroken);
    }
    if (withTiesBroken != null
        && canBeEdited.test(graph.vertexOf(operator))
        && graph.senders(graph.vertexOf(operator).work.getAnyRootOperator()).stream()
            .map(graph::vertexOf)
            .allMatch(canBeEdited)) {
      firstGroups.put(operator, withTiesBroken.bound.k());
      return Outcome.of(withTiesBroken);
    }
    return AggregationRule.apply(operator, demand, graph);
  }

  /** What the reducer needs, in terms of the sink's input. */
  private Outcome<Demand> onSink(Operator<?> sink) {
    return onOutput(sink).then(demand -> SinkRule.translate(sink, demand));
  }

  private Outcome<Demand> ofConsumers(Operator<?> operator) {
    List<Operator<?>> consumers = graph.consumers(operator);
    if (consumers.isEmpty()) {
      return Outcome.refused(Reason.NO_LIMIT);
    }
    Outcome<Demand> all = onInput(consumers.get(0), operator);
    for (Operator<?> consumer : consumers.subList(1, consumers.size())) {
      all = all.then(demand -> onInput(consumer, operator).then(demand::union));
    }
    boolean saysShared =
        all.isRefusedFor(Reason.SHARED) || all.isRefusedFor(Reason.RANKED_DIFFERENTLY);
    return all.isProved() || consumers.size() == 1 || saysShared
        ? all
        : Outcome.refused(Reason.SHARED, all.reason());
  }

  private Outcome<Demand> onInput(Operator<?> operator, Operator<?> producer) {
    if (!graph.leadsToLimitOrWindow(operator)) {
      return Outcome.refused(Reason.NO_LIMIT);
    }
    Object conf = operator.getConf();
    if (conf instanceof LimitDesc) {
      return LimitRule.apply((LimitDesc) conf, graph.vertexOf(operator));
    }
    if (conf instanceof PTFDesc) {
      return WindowRule.apply(operator, onOutput(operator), graph);
    }
    if (conf instanceof SelectDesc) {
      return onOutput(operator).then(demand -> ProjectionRule.apply(operator, demand));
    }
    if (conf instanceof GroupByDesc) {
      return onOutput(operator).then(demand -> throughAggregation(operator, demand));
    }
    if (conf instanceof JoinDesc) {
      return onOutput(operator).then(demand -> JoinRule.apply(operator, producer, demand, graph));
    }
    if (conf instanceof ReduceSinkDesc) {
      return onOutput(operator).then(demand -> SinkRule.apply(operator, demand));
    }
    if (conf instanceof FileSinkDesc || conf instanceof TableScanDesc) {
      // A file between two jobs keeps the rows, but not their order.
      return onOutput(operator).then(d -> d.assumesSorted ? obstacle(operator) : Outcome.of(d));
    }
    if (conf instanceof ForwardDesc || Operators.isTopNKey(operator)) {
      return onOutput(operator);
    }
    return conf instanceof LateralViewForwardDesc
        ? beforeLateralView(operator)
        : obstacle(operator);
  }

  private static Outcome<Demand> obstacle(Operator<?> operator) {
    return Outcome.refused(Reason.BEFORE_THE_LIMIT, Operators.inSql(operator));
  }
}
