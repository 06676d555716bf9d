package io.hivetopn.sink;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.hivetopn.cutoff.Counting;
import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.plan.Plan;
import io.hivetopn.plan.demand.KeptRows;
import io.hivetopn.plan.edit.Edit;
import io.hivetopn.plan.edit.Note;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Sinks;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.stage.CutoffSource;
import io.hivetopn.plan.stage.Stage;
import io.hivetopn.shuffle.BlockShuffle;
import io.hivetopn.shuffle.BlockSpec;
import io.hivetopn.task.TaskShare;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/**
 * The rule for the sinks of a vertex: one whose key starts with a demand's group and order sends
 * only the best rows of its task.
 *
 * <pre>
 * scan ──> sink          becomes          scan ──> our sink, which holds k rows of each group
 * </pre>
 */
public final class PrunedSinks {
  private final Vertex vertex;
  private final Plan plan;

  /**
   * For each sink that sorts for a limit or a window or sends blocks, what it keeps or why it keeps
   * all.
   */
  private final Map<Operator<ReduceSinkDesc>, Outcome<KeptRows>> judged;

  private PrunedSinks(
      Vertex vertex, Plan plan, Map<Operator<ReduceSinkDesc>, Outcome<KeptRows>> judged) {
    this.vertex = vertex;
    this.plan = plan;
    this.judged = judged;
  }

  public static PrunedSinks of(Vertex vertex, Plan plan) {
    Map<Operator<ReduceSinkDesc>, Outcome<KeptRows>> judged = new LinkedHashMap<>();
    vertex.operators.stream()
        .filter(Operator::getIsReduceSink)
        .filter(
            sink ->
                plan.graph.sortsForLimitOrWindow(sink) || BlockShuffle.specFor(sink, plan) != null)
        .map(Operators::asSink)
        .forEach(
            sink ->
                judged.put(
                    sink,
                    plan.demands.keptBy(sink).then(kept -> ifOfUse(sink, kept, vertex, plan))));
    return new PrunedSinks(vertex, plan, judged);
  }

  private static Outcome<KeptRows> ifOfUse(
      Operator<ReduceSinkDesc> sink, KeptRows kept, Vertex vertex, Plan plan) {
    return kept.order.isEmpty() && kept.bound.policy().keepsTies() && kept.bound.k() > 0
        ? Outcome.refused(Reason.ALL_ROWS_TIE)
        : plan.ifEditable(vertex).then(same -> Sinks.ifReplaceable(sink)).map(same -> kept);
  }

  /** Those that are pruned. */
  public List<Operator<?>> operators() {
    return judged.keySet().stream()
        .filter(sink -> requireNonNull(judged.get(sink)).isProved())
        .collect(toList());
  }

  /** Those that become ours, if only to send blocks. */
  public List<Operator<?>> shells() {
    return judged.keySet().stream()
        .filter(
            sink ->
                requireNonNull(judged.get(sink)).isProved()
                    || BlockShuffle.specFor(sink, plan) != null)
        .collect(toList());
  }

  /**
   * Where their cutoffs come from.
   *
   * @param isFiltered tells a sink behind a filter, whose own cutoffs go no further
   */
  public List<CutoffSource> sources(Predicate<Operator<?>> isFiltered) {
    List<CutoffSource> sources = new ArrayList<>();
    judged.forEach(
        (sink, kept) -> {
          if (kept.isProved() && !isFiltered.test(sink)) {
            sources.add(
                CutoffSource.of(
                    Stage.ofSink(sink, kept.get()),
                    kept.get().bound,
                    Counting.EVERY_ROW,
                    vertex,
                    plan));
          }
        });
    return sources;
  }

  /** For each sink, its replacement or the reason why it stays. */
  public Stream<Edit> edits(List<CutoffSource> sources, TaskShare share) {
    return judged.entrySet().stream()
        .flatMap(
            each ->
                each.getValue().isProved()
                    ? Stream.of(replace(each.getKey(), each.getValue().get(), sources, share))
                    : leaveUnpruned(each.getKey(), each.getValue().reason(), share));
  }

  private Stream<Edit> leaveUnpruned(
      Operator<ReduceSinkDesc> sink, String reason, TaskShare share) {
    Edit note = Edit.saying(sink, Note.Topic.NOT_PRUNED, "not pruned: " + reason);
    BlockSpec blocks = BlockShuffle.specFor(sink, plan);
    return blocks == null
        ? Stream.of(note)
        : Stream.of(
            note, Edit.of(sink, Shells.replacing(sink, vertex, SinkSpec.unpruned(blocks, share))));
  }

  private Edit replace(
      Operator<ReduceSinkDesc> sink, KeptRows kept, List<CutoffSource> sources, TaskShare share) {
    CutoffId id =
        sources.stream()
            .filter(source -> source.stage.operator.equals(sink))
            .map(source -> source.id)
            .findAny()
            .orElse(new CutoffId(CutoffId.Scope.TASK));
    SinkSpec spec =
        new SinkSpec(
            id,
            kept.bound,
            kept.group.size(),
            kept.order.size(),
            BlockShuffle.specFor(sink, plan),
            share);
    Note note = new Note(sink, Note.Topic.PRUNED, kept.demand().describe(sink, plan.names));
    Edit edit = Edit.of(sink, Shells.replacing(sink, vertex, spec), note);
    return Sinks.nativeVectorDesc(sink) == null ? edit : edit.guarding();
  }
}
