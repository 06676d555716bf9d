package io.hivetopn.plan;

import io.hivetopn.compat.Features;
import io.hivetopn.compat.Getters;
import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.spec.ScanSpec;
import io.hivetopn.spec.SinkSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Internal. Works out every edit to one statement's plan, and makes none. */
public final class Planner {
  private static final Logger LOG = LoggerFactory.getLogger(Planner.class);

  private final UUID query = UUID.randomUUID();
  private final HiveConf conf;
  private final PlanGraph graph;
  private final Demands demands;

  /** Each only sets fields, so that once the first has run the last will. */
  private final List<Runnable> edits = new ArrayList<>();

  public Planner(List<Task<?>> rootTasks, HiveConf conf) {
    this.conf = conf;
    graph = new PlanGraph(rootTasks);
    demands = new Demands(graph);
  }

  public boolean hasLimitOrWindow() {
    return operators().anyMatch(PlanGraph::isLimitOrWindow);
  }

  /** Returns the edits, to be run in order. */
  public List<Runnable> plan(Options options) throws HiveException {
    // A hook that is listed twice is called twice.
    if (operators().noneMatch(Shells::isShell)) {
      for (Vertex vertex : graph.vertices()) {
        plan(vertex, options);
      }
    }
    return edits;
  }

  private void plan(Vertex vertex, Options options) throws HiveException {
    Map<Operator<?>, KeptRows> pruned = new LinkedHashMap<>();
    for (Operator<?> operator : vertex.operators) {
      if (operator.getIsReduceSink()) {
        judge(asSink(operator), vertex, pruned);
      } else if (operator.getConf() instanceof LimitDesc) {
        HiveBounds.auditLimit((LimitDesc) operator.getConf(), edits);
      } else if (PlanGraph.isLimitOrWindow(operator)) {
        HiveBounds.auditWindow(operator, edits);
      }
    }
    // Only these drop a row as cheaply as a Top N Key operator, without serializing its key.
    Set<Operator<?>> batchSinks = new HashSet<>(pruned.keySet());
    batchSinks.removeIf(sink -> Shells.nativeVectorDesc(asSink(sink)) == null);
    for (Operator<?> operator : vertex.operators) {
      if (Features.isTopNKey(operator)) {
        TopNKeys.audit(operator, vertex, demands.onOutput(operator), batchSinks, edits);
      }
    }
    for (Map.Entry<Operator<?>, KeptRows> sink : pruned.entrySet()) {
      prune(asSink(sink.getKey()), sink.getValue(), vertex, options.sharedBy(pruned.size()));
    }
  }

  private void judge(
      Operator<ReduceSinkDesc> sink, Vertex vertex, Map<Operator<?>, KeptRows> pruned) {
    ReduceSinkDesc desc = sink.getConf();
    Outcome<KeptRows> needed = demands.onSink(sink).then(demand -> SinkRule.locate(desc, demand));
    String obstacle = needed.isProved() ? obstacle(sink, needed.get(), vertex) : needed.reason();
    if (obstacle == null) {
      pruned.put(sink, needed.get());
      return;
    }
    HiveBounds.auditSink(sink, needed, edits);
    if (desc.getTag() == -1 && !Getters.keys(desc).isEmpty() && graph.leadsToLimitOrWindow(sink)) {
      report(sink, sink, vertex, "not pruned: " + obstacle, null);
    }
  }

  private @Nullable String obstacle(Operator<ReduceSinkDesc> sink, KeptRows kept, Vertex vertex) {
    if (kept.order.isEmpty() && kept.bound.policy().keepsTies() && kept.bound.k() > 0) {
      return "all rows of a partition tie; the window needs an ORDER BY";
    }
    if (vertex.work.getLlapMode()) {
      return "the vertex runs in LLAP, which does not load added jars; set hive.llap.execution.mode=none";
    }
    if (!JarShipping.reachesTasks(conf)) {
      return "the jar would not be shipped to the cluster; use ADD JAR or hive.aux.jars.path";
    }
    return Shells.obstacle(sink);
  }

  private void prune(Operator<ReduceSinkDesc> sink, KeptRows kept, Vertex vertex, Options options)
      throws HiveException {
    String scanReport = null;
    CutoffId id = new CutoffId(query, sink.getOperatorId(), CutoffId.Scope.TASK);
    if (vertex.work instanceof MapWork) {
      Outcome<ScanChain> chain = ScanChain.before(sink, vertex);
      if (options.carryEnabled && needsEveryTask() && chain.isProved() && chain.get().repeats()) {
        id = new CutoffId(query, sink.getOperatorId(), CutoffId.Scope.QUERY);
      }
      CutoffId scanId = id;
      Outcome<ScanSpec> scan =
          options.scanEnabled
              ? chain.then(proved -> ScanRule.apply(sink, kept, proved, scanId, conf))
              : Outcome.refused("topn.scan.enabled is false");
      scanReport = scan.isProved() ? "the ORC reader applies the cutoff" : "off: " + scan.reason();
      if (scan.isProved()) {
        ScanRule.enable(scan.get(), (MapWork) vertex.work, edits);
      }
    }
    SinkSpec spec =
        new SinkSpec(
            id,
            kept.bound,
            kept.partition.size(),
            kept.order.size(),
            options.memoryFraction,
            options.memoryMaxBytes);
    report(sink, Shells.swap(sink, vertex, spec, edits), vertex, kept.describe(sink), scanReport);
  }

  /** A task that the job may do without could leave cutoffs for rows that never arrive. */
  private boolean needsEveryTask() {
    // Tez reads this file, and Hive's configuration does not.
    Configuration tezSite = new Configuration(false);
    tezSite.addResource("tez-site.xml");
    String tezTolerance = "tez.vertex.failures.maxpercent";
    return conf.getFloat(tezTolerance, tezSite.getFloat(tezTolerance, 0)) == 0
        && conf.getFloat("mapreduce.map.failures.maxpercent", 0) == 0;
  }

  /** {@code standing} is the operator that will be in the sink's place. */
  private void report(
      Operator<ReduceSinkDesc> sink,
      Operator<ReduceSinkDesc> standing,
      Vertex vertex,
      String pruning,
      @Nullable String scan) {
    String both = scan == null ? pruning : pruning + "; scan: " + scan;
    edits.add(() -> LOG.info("hive-topn: {} of {}: {}", sink, vertex.name(), both));
    if (graph.isExplained()) {
      // First, so that the other edits are made to the copy.
      ReduceSinkDesc explained = new ExplainedSinkDesc(sink.getConf(), pruning, scan);
      edits.add(0, () -> Stream.of(sink, standing).forEach(each -> each.setConf(explained)));
    }
  }

  private Stream<Operator<?>> operators() {
    return graph.vertices().stream().flatMap(vertex -> vertex.operators.stream());
  }

  @SuppressWarnings("unchecked") // Hive's seven sinks share no class but this.
  private static Operator<ReduceSinkDesc> asSink(Operator<?> operator) {
    return (Operator<ReduceSinkDesc>) operator;
  }
}
