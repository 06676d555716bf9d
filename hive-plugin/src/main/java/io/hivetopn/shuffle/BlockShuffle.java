package io.hivetopn.shuffle;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import io.hivetopn.key.Direction;
import io.hivetopn.key.KeySpec;
import io.hivetopn.plan.Plan;
import io.hivetopn.plan.demand.KeptRows;
import io.hivetopn.plan.demand.Window;
import io.hivetopn.plan.demand.WindowFunctions;
import io.hivetopn.plan.edit.Edit;
import io.hivetopn.plan.edit.Note;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Sinks;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import io.hivetopn.task.TaskShare;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/**
 * The rule for the shuffle before a window that ranks, or whose rows the jar prunes.
 *
 * <pre>
 * sink ── a record a row ──> project ──> window ──> filter
 * sink ── blocks ──────────> merge and rank ──> project ──> filter
 * </pre>
 *
 * The window stays, behind the merge, if it has other functions or may find peers whose bytes
 * differ.
 */
public final class BlockShuffle {
  private final Vertex vertex;
  private final ReduceWork reducer;
  private final Window window;
  private final List<Operator<ReduceSinkDesc>> senders;
  private final Plan plan;

  private BlockShuffle(
      Vertex vertex, Window window, List<Operator<ReduceSinkDesc>> senders, Plan plan) {
    this.vertex = vertex;
    reducer = (ReduceWork) vertex.work;
    this.window = window;
    this.senders = senders;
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

  /** Null unless the vertex starts with such a window. */
  private static @Nullable BlockShuffle into(Vertex vertex, Plan plan) {
    if (!(vertex.work instanceof ReduceWork) || !plan.options.blocksEnabled) {
      return null;
    }
    Operator<?> root = ((ReduceWork) vertex.work).getReducer();
    Operator<?> operator = root;
    while (operator.getNumChild() == 1
        && (operator.getConf() instanceof SelectDesc || Operators.isTopNKey(operator))) {
      operator = operator.getChildOperators().get(0);
    }
    if (!Operators.isWindow(operator) || operator == root || plan.graph.senders(root).isEmpty()) {
      return null;
    }
    Window window = new Window(operator);
    List<Operator<ReduceSinkDesc>> senders =
        plan.graph.senders(root).stream().map(Operators::asSink).collect(toList());
    return window.onlyRanks() || plan.demands.onOutput(senders.get(0)).isProved()
        ? new BlockShuffle(vertex, window, senders, plan)
        : null;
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
    List<KeySpec> keys = new ArrayList<>();
    for (TypeInfo type :
        TypeInfoUtils.getTypeInfosFromTypeString(
            reducer.getKeyDesc().getProperties().getProperty("columns.types"))) {
      keys.add(new KeySpec(type, keys.size(), Direction.of(sink, keys.size())));
    }
    int reducers =
        reducer.isAutoReduceParallelism()
            ? reducer.getMaxReduceTasks()
            : reducer.getNumReduceTasks();
    BlockSpec ranking = ifRanksFollowBytes(reducers, keys);
    return Outcome.of(
        ranking != null ? ranking : new BlockSpec(reducers, keys, 0, 0, null, emptyList()));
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

  /** The spec under which the window goes, or null if it has to stay. */
  private @Nullable BlockSpec ifRanksFollowBytes(int reducers, List<KeySpec> keys) {
    Outcome<KeptRows> located = window.keysAt(senders.get(0));
    if (!window.onlyRanks() || !located.isProved() || projection() == null) {
      return null;
    }
    List<TiePolicy> functions =
        window.functions.stream().map(WindowFunctions::policyOf).collect(toList());
    int group = located.get().group.size();
    int peers = functions.stream().anyMatch(TiePolicy::keepsTies) ? located.get().order.size() : 0;
    // In any window 0.0 and -0.0 are one group. In row mode they are peers too, as is some invalid
    // UTF-8.
    boolean mayDiffer =
        keys.subList(0, group).stream().anyMatch(key -> holds(key.type, "float|double"))
            || keys.subList(group, group + peers).stream()
                .anyMatch(
                    key ->
                        holds(
                            key.type,
                            reducer.getVectorMode()
                                ? "array|struct|map|uniontype"
                                : "float|double|string|char|varchar"));
    return mayDiffer
        ? null
        : new BlockSpec(reducers, keys, group, peers, bound(located.get()), functions);
  }

  private static boolean holds(TypeInfo type, String names) {
    return Pattern.compile("\\b(" + names + ")\\b").matcher(type.getTypeName()).find();
  }

  /**
   * The bound on the rows of each of the window's own groups, if the demand on the shuffle is one.
   */
  private @Nullable Bound bound(KeptRows ofWindow) {
    Outcome<KeptRows> kept = plan.demands.keptBy(senders.get(0));
    return kept.isProved()
            && kept.get().group.size() == ofWindow.group.size()
            && kept.get().order.size() >= ofWindow.order.size()
            && window.functions.stream()
                .map(WindowFunctions::policyOf)
                .anyMatch(policy -> policy.keepsTies() || !kept.get().bound.policy().keepsTies())
        ? kept.get().bound
        : null;
  }

  /** The one projection before the window, if it only renames the shuffle's columns; or null. */
  private @Nullable SelectDesc projection() {
    List<Operator<?>> projections = new ArrayList<>();
    for (Operator<?> each = Operators.soleParent(window.operator);
        each != null;
        each = Operators.soleParent(each)) {
      if (each.getConf() instanceof SelectDesc) {
        projections.add(each);
      }
    }
    List<ExprNodeDesc> columns =
        projections.size() == 1 ? Operators.computedBy(projections.get(0)) : emptyList();
    return columns.isEmpty() || columns.stream().anyMatch(Expressions::isComputed)
        ? null
        : (SelectDesc) projections.get(0).getConf();
  }

  private Stream<Edit> edits(TaskShare share) {
    Outcome<BlockSpec> spec = spec();
    if (!spec.isProved()) {
      return senders.stream()
          .map(sender -> Edit.saying(sender, Note.Topic.BLOCKS, "off: " + spec.reason()));
    }
    String text =
        spec.get().functions.isEmpty()
            ? "rows go in sorted blocks, which the reducer merges"
            : "rows go in sorted blocks, which the reducer merges and ranks";
    return Stream.concat(
        Stream.of(BlockRoot.edit(vertex, window, spec.get(), projection(), share)),
        senders.stream().map(sender -> Edit.saying(sender, Note.Topic.BLOCKS, text)));
  }
}
