package io.hivetopn;

import static java.util.stream.Collectors.toList;

import io.hivetopn.filter.Filters;
import io.hivetopn.filter.FirstGroups;
import io.hivetopn.firstpass.FirstPassRule;
import io.hivetopn.maxby.Snapshot;
import io.hivetopn.maxby.Vectorizing;
import io.hivetopn.plan.CounterRoom;
import io.hivetopn.plan.Options;
import io.hivetopn.plan.Plan;
import io.hivetopn.plan.audit.Audit;
import io.hivetopn.plan.demand.TableExtremeRule;
import io.hivetopn.plan.edit.Edit;
import io.hivetopn.plan.edit.Note;
import io.hivetopn.plan.edit.Rewrite;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.stage.CutoffSource;
import io.hivetopn.scan.rule.ScanRule;
import io.hivetopn.scan.rule.StoredKeys;
import io.hivetopn.shuffle.BlockShuffle;
import io.hivetopn.sink.PrunedSinks;
import io.hivetopn.task.TaskShare;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Asks the rule of each feature for its edits to a plan. */
final class Planner {
  private Planner() {}

  static boolean hasWork(PlanGraph graph) {
    return graph
            .operators()
            .anyMatch(
                each ->
                    Operators.isLimitOrWindow(each) || TableExtremeRule.apply(each, graph) != null)
        || Vectorizing.hasWork(graph);
  }

  /**
   * Vectorizes first, in place, as the edits depend on the operators that this makes. After a
   * failure the plan is Hive's own again.
   */
  static Rewrite vectorizeAndPlan(
      List<Task<?>> rootTasks, PlanGraph graph, HiveConf conf, Options options)
      throws HiveException, IllegalAccessException {
    if (!Vectorizing.hasWork(graph)) {
      return plan(graph, Stream.empty(), conf, options);
    }
    Snapshot stock =
        new Snapshot(graph.vertices().stream().map(each -> each.work).collect(toList()));
    try {
      List<Edit> vectorized = Vectorizing.apply(graph, conf, options);
      return plan(new PlanGraph(rootTasks), vectorized.stream(), conf, options);
    } catch (Throwable e) {
      stock.restore();
      throw e;
    }
  }

  /** Changes nothing. */
  static Rewrite plan(PlanGraph graph, Stream<Edit> earlier, HiveConf conf, Options options) {
    Plan plan = new Plan(graph, conf, options, CounterRoom.of(graph, conf));
    Stream<Edit> edits = graph.vertices().stream().flatMap(vertex -> editsOf(vertex, plan));
    return new Rewrite(graph, Stream.concat(earlier, edits).collect(toList()));
  }

  private static Stream<Edit> editsOf(Vertex vertex, Plan plan) {
    PrunedSinks sinks = PrunedSinks.of(vertex, plan);
    Filters filters = Filters.of(vertex, sinks.operators(), plan);
    List<CutoffSource> ofFilters = filters.sources();
    List<CutoffSource> ofSinks = sinks.sources(filters::standBefore);
    List<CutoffSource> sources =
        Stream.concat(ofFilters.stream(), ofSinks.stream()).collect(toList());
    TaskShare share =
        plan.shareOfOneIn(
            ofFilters.size() + sinks.shells().size() + (BlockShuffle.feeds(vertex, plan) ? 1 : 0));

    List<Edit> ours =
        Stream.of(
                sources.stream().flatMap(source -> Filters.feedingBack(source, share)),
                sources.stream().flatMap(source -> ScanRule.edits(source, plan)),
                sources.stream().flatMap(Planner::noteOnCarrying),
                notesOnCounters(
                    Stream.concat(
                        ofFilters.stream().map(source -> source.stage.operator),
                        sinks.shells().stream()),
                    plan),
                filters.edits(ofFilters, share),
                sinks.edits(ofSinks, share),
                BlockShuffle.edits(vertex, share, plan),
                FirstGroups.edits(vertex, plan),
                FirstPassRule.edits(
                    vertex,
                    filters::standBefore,
                    (chain, keys) -> StoredKeys.seemMany(chain, keys, plan.conf),
                    plan))
            .flatMap(edits -> edits)
            .collect(toList());
    return Stream.concat(Audit.edits(vertex, ours, plan), ours.stream());
  }

  private static Stream<Edit> noteOnCarrying(CutoffSource source) {
    if (source.carried == null) {
      return Stream.empty();
    }
    String text =
        source.carried.isProved()
            ? "cutoffs are carried from task to task"
            : "off: " + source.carried.reason();
    return Stream.of(Edit.saying(source.stage.operator, Note.Topic.CARRY, text));
  }

  /** For each operator at which the jar would count rows or blocks. */
  private static Stream<Edit> notesOnCounters(Stream<Operator<?>> counting, Plan plan) {
    String text = "off: " + Reason.TOO_MANY_COUNTERS.text(plan.counters.limit);
    return counting
        .filter(any -> !plan.counters.fitsOurs())
        .map(operator -> Edit.saying(operator, Note.Topic.COUNTERS, text));
  }
}
