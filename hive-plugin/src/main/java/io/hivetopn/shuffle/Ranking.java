package io.hivetopn.shuffle;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import io.hivetopn.compat.Getters;
import io.hivetopn.key.KeySpec;
import io.hivetopn.plan.Plan;
import io.hivetopn.plan.demand.KeptRows;
import io.hivetopn.plan.demand.Window;
import io.hivetopn.plan.demand.WindowFunctions;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.FileFormat;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.RepeatedNulls;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether the merge of blocks can rank in a window's place. The window stays, behind the
 * merge, if it has other functions or may find peers whose bytes differ.
 */
final class Ranking {
  final Window window;
  private final Vertex vertex;
  private final ReduceWork reducer;
  private final List<Operator<ReduceSinkDesc>> senders;
  private final Plan plan;

  Ranking(Window window, List<Operator<ReduceSinkDesc>> senders, Plan plan) {
    this.window = window;
    vertex = plan.graph.vertexOf(window.operator);
    reducer = (ReduceWork) vertex.work;
    this.senders = senders;
    this.plan = plan;
  }

  /** The spec under which the window goes, or null if it has to stay. */
  @Nullable BlockSpec ifRanksFollowBytes(int reducers, List<KeySpec> keys) {
    Outcome<KeptRows> located = window.keysAt(senders.get(0));
    if (!window.onlyRanks()
        || !located.isProved()
        || projection() == null
        || hasVectorLimit()
        || vertex.operators.stream().anyMatch(RepeatedNulls::areMisreadInFullBatches)
        || passesOnBinaryRows()) {
      return null;
    }
    List<TiePolicy> functions =
        window.functions.stream().map(WindowFunctions::policyOf).collect(toList());
    int group = located.get().group.size();
    int peers = functions.stream().anyMatch(TiePolicy::keepsTies) ? located.get().order.size() : 0;
    // In any window 0.0 and -0.0 are one group, as is a char with any padding. In row mode the
    // zeros are peers too, as is some invalid UTF-8.
    boolean mayDiffer =
        anyHolds(keys.subList(0, group), "float|double|char")
            || anyHolds(
                keys.subList(group, group + peers),
                reducer.getVectorMode()
                    ? "array|struct|map|uniontype"
                    : "float|double|string|char|varchar")
            || (anyHolds(keys.subList(0, group + peers), "decimal|varchar") && mayNotFit());
    return mayDiffer
        ? null
        : new BlockSpec(reducers, keys, group, peers, bound(located.get()), functions);
  }

  /**
   * That of Hive 3 shortens a batch's selection, and repeats rows after an offset in a full batch.
   */
  private boolean hasVectorLimit() {
    return reducer.getVectorMode()
        && vertex.operators.stream().anyMatch(each -> each.getConf() instanceof LimitDesc);
  }

  /**
   * Hive hashes a binary with all that its buffer holds. The window's copies hold nothing else, but
   * our rows would, and a later shuffle would send equal keys to different reducers.
   */
  private boolean passesOnBinaryRows() {
    return !reducer.getVectorMode()
        && Stream.of(reducer.getKeyDesc(), reducer.getTagToValueDesc().get(0))
            .anyMatch(
                columns ->
                    columns.getProperties().getProperty("columns.types", "").contains("binary"));
  }

  /**
   * Parquet's vectorized reader can send 1.005 and 1.006 as a decimal(20,2). Both arrive as 1.01.
   * It can send too long a varchar, too.
   */
  private boolean mayNotFit() {
    return senders.stream()
        .map(sender -> plan.graph.vertexOf(sender).work)
        .filter(work -> work instanceof MapWork && work.getVectorMode())
        .flatMap(work -> Getters.partitions((MapWork) work).values().stream())
        .anyMatch(partition -> FileFormat.of(partition) != FileFormat.ORC);
  }

  private static boolean anyHolds(List<KeySpec> keys, String types) {
    Pattern named = Pattern.compile("\\b(" + types + ")\\b");
    return keys.stream().anyMatch(key -> named.matcher(key.type.getTypeName()).find());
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
  @Nullable SelectDesc projection() {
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
}
