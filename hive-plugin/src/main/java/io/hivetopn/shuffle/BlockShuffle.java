package io.hivetopn.shuffle;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import io.hivetopn.compat.Getters;
import io.hivetopn.key.Direction;
import io.hivetopn.key.KeySpec;
import io.hivetopn.plan.Plan;
import io.hivetopn.plan.demand.Demand;
import io.hivetopn.plan.demand.Window;
import io.hivetopn.plan.edit.Edit;
import io.hivetopn.plan.edit.Note;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Sinks;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.task.TaskShare;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/**
 * The rule for the shuffles of a Top-N query that stay large: before a window, before a {@code
 * GROUP BY} that no limit bounds, and from a window into dynamic partitions.
 *
 * <pre>
 * sink ── a record a row ──> project ──> window ──> filter
 * sink ── blocks ──────────> merge and rank ──> project ──> filter
 * </pre>
 *
 * Unless the merge ranks, the reducer's operators get the rows and batches that Hive would give
 * them.
 */
public final class BlockShuffle {
  private final Vertex vertex;
  private final ReduceWork reducer;
  private final List<Operator<ReduceSinkDesc>> senders;

  /** Null unless the reducer starts with a window. */
  private final @Nullable Ranking ranking;

  private final Plan plan;

  private BlockShuffle(
      Vertex vertex, List<Operator<ReduceSinkDesc>> senders, @Nullable Ranking ranking, Plan plan) {
    this.vertex = vertex;
    reducer = (ReduceWork) vertex.work;
    this.senders = senders;
    this.ranking = ranking;
    this.plan = plan;
  }

  /** What a sink has to know if it is to send blocks; or null. */
  public static @Nullable BlockSpec specFor(Operator<?> sink, Plan plan) {
    List<Operator<?>> consumers = plan.graph.consumers(sink);
    BlockShuffle shuffle =
        consumers.size() == 1 ? into(plan.graph.vertexOf(consumers.get(0)), plan) : null;
    Outcome<BlockSpec> spec =
        shuffle != null && shuffle.senders.contains(sink) ? shuffle.spec() : null;
    return spec != null && spec.isProved() ? spec.get() : null;
  }

  public static boolean feeds(Vertex vertex, Plan plan) {
    BlockShuffle shuffle = into(vertex, plan);
    return shuffle != null && shuffle.spec().isProved();
  }

  /** For the vertex that gets the blocks: its new root, or why it gets rows. */
  public static Stream<Edit> edits(Vertex vertex, TaskShare share, Plan plan) {
    BlockShuffle shuffle = into(vertex, plan);
    return shuffle == null ? Stream.empty() : shuffle.edits(share);
  }

  /** Null unless the vertex is the reducer of such a shuffle. */
  private static @Nullable BlockShuffle into(Vertex vertex, Plan plan) {
    if (!(vertex.work instanceof ReduceWork) || !plan.options.blocksEnabled) {
      return null;
    }
    Operator<?> root = ((ReduceWork) vertex.work).getReducer();
    List<Operator<ReduceSinkDesc>> senders =
        plan.graph.senders(root).stream().map(Operators::asSink).collect(toList());
    if (senders.isEmpty() || !senders.stream().allMatch(Sinks::sortsOneInput)) {
      return null;
    }
    Operator<?> first = root;
    while (first.getNumChild() == 1
        && (first.getConf() instanceof SelectDesc || Operators.isTopNKey(first))) {
      first = first.getChildOperators().get(0);
    }
    if (Operators.isWindow(first) && first != root) {
      return new BlockShuffle(vertex, senders, new Ranking(new Window(first), senders, plan), plan);
    }
    boolean staysLarge =
        plan.graph.leadsToLimitOrWindow(root)
            ? root.getConf() instanceof GroupByDesc && !isBounded(senders.get(0), plan)
            : fillsPartitions(vertex) && followsWindow(senders.get(0), plan);
    return staysLarge ? new BlockShuffle(vertex, senders, null, plan) : null;
  }

  /** Whether each task sends only about k groups. */
  private static boolean isBounded(Operator<?> sink, Plan plan) {
    Outcome<Demand> demand = plan.demands.onOutput(sink);
    return demand.isProved() && demand.get().group.stream().allMatch(Expressions::isConstant);
  }

  private static boolean fillsPartitions(Vertex vertex) {
    return ((ReduceWork) vertex.work).getReducer().getConf() instanceof SelectDesc
        && vertex.operators.stream()
            .map(Operator::getConf)
            .anyMatch(
                conf ->
                    conf instanceof FileSinkDesc && ((FileSinkDesc) conf).getDynPartCtx() != null);
  }

  private static boolean followsWindow(Operator<?> sink, Plan plan) {
    return plan.graph.vertexOf(sink).operators.stream().anyMatch(Operators::isWindow);
  }

  private Outcome<BlockSpec> spec() {
    if (!plan.isTez()) {
      return Outcome.refused(Reason.NOT_TEZ);
    }
    Outcome<?> possible = plan.ifEditable(vertex);
    for (Operator<ReduceSinkDesc> sender : senders) {
      possible =
          possible
              .then(any -> plan.ifEditable(plan.graph.vertexOf(sender)))
              .then(any -> Sinks.ifReplaceable(sender));
    }
    if (!possible.isProved()) {
      return possible.refusal();
    }
    if (!isPlainReducer()) {
      return Outcome.refused(Reason.SHARED_REDUCER);
    }
    // Hive copies one sink for each branch of a union.
    ReduceSinkDesc sink = senders.get(0).getConf();
    // It sends all but a row's first key past the place where we take them.
    if (!sink.getDistinctColumnIndices().isEmpty()) {
      return Outcome.refused(Reason.DISTINCT_AGGREGATE);
    }
    // Merged from two sinks, it may sort by fewer keys than it names. The reducer's answer can
    // then depend on the order of ties, which blocks would change.
    if (sink.getNumDistributionKeys() != Getters.keys(sink).size()) {
      return Outcome.refused(Reason.OTHER_ORDER);
    }
    if (ranking != null) {
      Outcome<BlockSpec> ranked = ranking.ifRanksFollowBytes(reducers(), keys());
      if (ranked.isProved()) {
        return ranked.then(ranking::ifWindowCanGo).isProved()
            ? ranked
            : ranked.map(BlockSpec::withoutFunctions);
      }
    }
    return Outcome.of(new BlockSpec(reducers(), keys(), 0, 0, null, emptyList()));
  }

  private List<KeySpec> keys() {
    List<KeySpec> keys = new ArrayList<>();
    for (TypeInfo type :
        TypeInfoUtils.getTypeInfosFromTypeString(
            reducer.getKeyDesc().getProperties().getProperty("columns.types"))) {
      keys.add(new KeySpec(type, keys.size(), Direction.of(senders.get(0).getConf(), keys.size())));
    }
    return keys;
  }

  private int reducers() {
    return reducer.isAutoReduceParallelism()
        ? reducer.getMaxReduceTasks()
        : reducer.getNumReduceTasks();
  }

  /** Whether our senders are all that the root hears from. */
  private boolean isPlainReducer() {
    if (vertex.isMergeJoin()) {
      return false;
    }
    long sinks =
        plan.graph.dagOf(vertex).getAllWork().stream()
            .flatMap(work -> new Vertex(work).operators.stream())
            .filter(Operator::getIsReduceSink)
            .map(sink -> Operators.asSink(sink).getConf())
            .filter(sink -> sink.getTag() == -1 && vertex.name().equals(sink.getOutputName()))
            .count();
    return sinks == senders.size()
        && !reducer.getNeedsTagging()
        && reducer.getTagToValueDesc().size() == 1;
  }

  private Stream<Edit> edits(TaskShare share) {
    Outcome<BlockSpec> spec = spec();
    if (!spec.isProved()) {
      return senders.stream()
          .map(sender -> Edit.saying(sender, Note.Topic.BLOCKS, "off: " + spec.reason()));
    }
    String text = "rows go in sorted blocks, which the reducer merges" + onRanking();
    return Stream.concat(
        Stream.of(
            BlockRoot.edit(
                vertex, spec.get(), spec.get().functions.isEmpty() ? null : ranking, share)),
        senders.stream().map(sender -> Edit.saying(sender, Note.Topic.BLOCKS, text)));
  }

  private String onRanking() {
    if (ranking == null) {
      return "";
    }
    Outcome<BlockSpec> ranked =
        ranking.ifRanksFollowBytes(reducers(), keys()).then(ranking::ifWindowCanGo);
    return ranked.isProved() ? " and ranks" : "; the window stays, as " + ranked.reason();
  }
}
