package io.hivetopn.shuffle;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;
import static org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory.BINARY;
import static org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory.BOOLEAN;
import static org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory.BYTE;
import static org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory.CHAR;
import static org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory.DATE;
import static org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory.DECIMAL;
import static org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory.DOUBLE;
import static org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory.FLOAT;
import static org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory.INT;
import static org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory.LONG;
import static org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory.SHORT;
import static org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory.STRING;
import static org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory.TIMESTAMP;
import static org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory.VARCHAR;

import io.hivetopn.compat.Getters;
import io.hivetopn.key.KeySpec;
import io.hivetopn.plan.Plan;
import io.hivetopn.plan.demand.KeptRows;
import io.hivetopn.plan.demand.Window;
import io.hivetopn.plan.demand.WindowFunctions;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.FileFormat;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether the merge of blocks can rank in a window's place. The window stays, behind the
 * merge, if it has other functions or may find peers whose bytes differ.
 */
final class Ranking {
  /** In any window, such keys are equal only if their bytes are. */
  private static final Set<PrimitiveCategory> EXACT =
      EnumSet.of(BOOLEAN, BYTE, SHORT, INT, LONG, DECIMAL, DATE, TIMESTAMP, BINARY);

  /**
   * Texts tell groups apart by their bytes, but in row mode some invalid UTF-8 ties in an order.
   */
  private static final Set<PrimitiveCategory> EXACT_AS_GROUP = with(EXACT, STRING, VARCHAR);

  /** A vectorized window finds peers by their bytes, though 0.0 and -0.0 are one group to it. */
  private static final Set<PrimitiveCategory> EXACT_AS_VECTOR_PEERS =
      with(EXACT_AS_GROUP, FLOAT, DOUBLE, CHAR);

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

  private static Set<PrimitiveCategory> with(
      Set<PrimitiveCategory> some, PrimitiveCategory... more) {
    Set<PrimitiveCategory> all = EnumSet.copyOf(some);
    Collections.addAll(all, more);
    return all;
  }

  /** The spec under which the merge ranks rows as the window does, or why it cannot. */
  Outcome<BlockSpec> ifRanksFollowBytes(int reducers, List<KeySpec> keys) {
    return window.onlyRanks() && projection() != null
        ? window.keysAt(senders.get(0)).then(located -> specOf(located, reducers, keys))
        : Outcome.refused(Reason.MORE_THAN_RANKS);
  }

  /** The same spec, unless what follows has to get its rows from the window. */
  Outcome<BlockSpec> ifWindowCanGo(BlockSpec ranked) {
    if (!reducer.getVectorMode()) {
      return hasBinaries()
          ? Outcome.refused(Reason.NEEDS_WINDOWS_ROWS, "a binary")
          : Outcome.of(ranked);
    }
    Optional<String> untested = FullBatches.untestedIn(vertex).findFirst();
    return untested.isPresent()
        ? Outcome.refused(Reason.NEEDS_WINDOWS_ROWS, untested.get())
        : Outcome.of(ranked);
  }

  private Outcome<BlockSpec> specOf(KeptRows located, int reducers, List<KeySpec> keys) {
    List<TiePolicy> functions =
        window.functions.stream().map(WindowFunctions::policyOf).collect(toList());
    int group = located.group.size();
    int peers = functions.stream().anyMatch(TiePolicy::keepsTies) ? located.order.size() : 0;
    Set<PrimitiveCategory> exactAsPeers = reducer.getVectorMode() ? EXACT_AS_VECTOR_PEERS : EXACT;
    for (int i = 0; i < group + peers; i++) {
      TypeInfo type = keys.get(i).type;
      if (!isExact(type, i < group ? EXACT_AS_GROUP : exactAsPeers)) {
        return Outcome.refused(Reason.EQUAL_IN_OTHER_BYTES, type);
      }
    }
    return Outcome.of(new BlockSpec(reducers, keys, group, peers, bound(located), functions));
  }

  private boolean isExact(TypeInfo type, Set<PrimitiveCategory> exact) {
    if (!(type instanceof PrimitiveTypeInfo)) {
      return false;
    }
    PrimitiveCategory category = ((PrimitiveTypeInfo) type).getPrimitiveCategory();
    return exact.contains(category)
        && !((category == DECIMAL || category == VARCHAR) && mayNotFit());
  }

  /**
   * In row mode, Hive hashes a binary with all that its buffer holds. The window's copies hold
   * nothing else, but our rows would, and a later shuffle would send equal keys to different
   * reducers.
   */
  private boolean hasBinaries() {
    return Stream.of(reducer.getKeyDesc(), reducer.getTagToValueDesc().get(0))
        .anyMatch(
            columns -> columns.getProperties().getProperty("columns.types", "").contains("binary"));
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
