package io.hivetopn.plan.place;

import static java.util.Objects.requireNonNull;

import io.hivetopn.compat.Getters;
import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.plan.demand.ColumnNames;
import io.hivetopn.plan.demand.Demand;
import io.hivetopn.plan.demand.Demands;
import io.hivetopn.plan.demand.KeptRows;
import io.hivetopn.plan.demand.TopGroups;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.rewrite.Coverage;
import io.hivetopn.plan.rewrite.Edit;
import io.hivetopn.plan.rewrite.InsertFilter;
import io.hivetopn.plan.rewrite.Note;
import io.hivetopn.plan.rewrite.ReplaceSink;
import io.hivetopn.plan.rewrite.Shells;
import io.hivetopn.plan.rewrite.TakeFirstGroups;
import io.hivetopn.spec.FilterSpec;
import io.hivetopn.spec.MemoryShare;
import io.hivetopn.spec.SinkSpec;
import io.hivetopn.store.Bound;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/** Decides which sinks become ours, and where filters stand. */
public final class Placement {
  private final UUID query = UUID.randomUUID();
  private final PlanGraph graph;
  private final Demands demands;
  private final ColumnNames names;
  private final HiveConf conf;
  private final Options options;

  public final List<Edit> edits = new ArrayList<>();

  /** What is said beside the edits. */
  public final List<Note> notes = new ArrayList<>();

  public Placement(
      PlanGraph graph, Demands demands, ColumnNames names, HiveConf conf, Options options) {
    this.graph = graph;
    this.demands = demands;
    this.names = names;
    this.conf = conf;
    this.options = options;
  }

  /** Whether the tasks of a vertex will have this jar. */
  public static boolean isEditable(Vertex vertex, HiveConf conf, Options options) {
    return ifEditable(vertex, conf, options).isProved();
  }

  public static Outcome<Vertex> ifEditable(Vertex vertex, HiveConf conf, Options options) {
    if (vertex.work.getLlapMode() && !options.llapEnabled) {
      return Outcome.refused(Reason.LLAP, Options.LLAP_ENABLED);
    }
    // Even for LLAP, as the application master reads the plan to make the splits.
    return JarShipping.reachesTasks(conf)
        ? Outcome.of(vertex)
        : Outcome.refused(Reason.NOT_SHIPPED);
  }

  /** Adds the vertex's edits and notes. */
  public Coverage prune(Vertex vertex) throws HiveException {
    Map<Operator<?>, KeptRows> sinks = new LinkedHashMap<>();
    Map<Operator<?>, Outcome<KeptRows>> refusals = new LinkedHashMap<>();
    for (Operator<?> operator : vertex.operators) {
      if (sortsForLimitOrWindow(operator)) {
        Operator<ReduceSinkDesc> sink = Operators.asSink(operator);
        Outcome<KeptRows> kept =
            demands.keptBy(sink).then(rows -> ifReplaceable(sink, rows, vertex));
        if (kept.isProved()) {
          sinks.put(sink, kept.get());
        } else {
          refusals.put(sink, kept);
        }
      }
      demands
          .firstGroupsOf(operator)
          .ifPresent(
              k -> edits.add(new TakeFirstGroups(operator, vertex, k, Reason.WHOLE_GROUPS.text())));
    }
    Map<Operator<?>, Filter> filters = filtersOf(vertex, sinks.keySet());
    if (!filters.isEmpty()) {
      withdrawUnlessEditable(filters, vertex, refusals.values());
    }
    refusals.forEach(
        (sink, refusal) -> {
          if (!isFiltered(sink, filters) && !addFirstPass(sink, refusal, vertex)) {
            notes.add(new Note(sink, Note.Topic.NOT_PRUNED, "not pruned: " + refusal.reason()));
          }
        });

    // The stores of one task share its budget in equal parts.
    MemoryShare memory = options.memory.dividedBy(Math.max(1, sinks.size() + filters.size()));
    Coverage coverage = new Coverage();
    filters.values().forEach(filter -> insert(filter, vertex, memory, coverage));
    for (Map.Entry<Operator<?>, KeptRows> entry : sinks.entrySet()) {
      Operator<ReduceSinkDesc> sink = Operators.asSink(entry.getKey());
      KeptRows kept = entry.getValue();
      Stage stage = Stage.ofSink(sink, kept);
      CutoffId id =
          isFiltered(sink, filters)
              ? idOf(sink, CutoffId.Scope.TASK)
              : placeCutoffs(stage, kept.bound, true, vertex, coverage);
      SinkSpec spec = new SinkSpec(id, kept.bound, kept.group.size(), kept.order.size(), memory);
      edits.add(new ReplaceSink(sink, vertex, spec, kept.demand().describe(sink, names)));
      coverage.sinks.add(sink);
      if (stage.takesBatches()) {
        coverage.guarded.add(sink);
      }
    }
    return coverage;
  }

  /** Says what is lost, unless the refusal of a sink already does. */
  private void withdrawUnlessEditable(
      Map<Operator<?>, Filter> filters, Vertex vertex, Collection<Outcome<KeptRows>> refusals) {
    Outcome<Vertex> editable = ifEditable(vertex, conf, options);
    if (editable.isProved()) {
      return;
    }
    if (refusals.stream().noneMatch(refusal -> refusal.reason().equals(editable.reason()))) {
      for (Operator<?> operator : filters.keySet()) {
        notes.add(new Note(operator, Note.Topic.NO_FILTER, "off: " + editable.reason()));
      }
    }
    filters.clear();
  }

  /** Returns whether the sink's groups are ordered by an aggregate, and get a first pass. */
  private boolean addFirstPass(Operator<?> sink, Outcome<KeptRows> refusal, Vertex vertex) {
    if (!refusal.isRefusedFor(Reason.ORDERED_BY_AGGREGATE)
        && !refusal.isRefusedFor(Reason.NULL_AGGREGATE_FIRST)) {
      return false;
    }
    Operator<?> merging = graph.consumers(sink).get(0);
    Outcome<Demand> demand = demands.onOutput(merging);
    // The aggregate may be one of a later aggregation.
    if (!(merging.getConf() instanceof GroupByDesc) || !demand.isProved()) {
      return false;
    }
    Outcome<Edit> edit =
        ifEditable(vertex, conf, options)
            .then(same -> TopGroups.of(sink, merging, demand.get(), graph))
            .map(top -> new FirstPassPlacement(top, merging, conf, options))
            .then(
                pass ->
                    pass.scan(vertex, graph).map(scan -> pass.edit(scan, vertex, graph, names)));
    if (edit.isProved()) {
      edits.add(edit.get());
    } else {
      notes.add(new Note(sink, Note.Topic.FIRST_PASS, "off: " + edit.reason()));
    }
    return edit.isProved();
  }

  /** By the operator that each stands before. */
  private Map<Operator<?>, Filter> filtersOf(Vertex vertex, Set<Operator<?>> replaced) {
    Map<Operator<?>, Filter> filters = new LinkedHashMap<>();
    // Parents come before their children.
    for (Operator<?> operator : vertex.operators) {
      Outcome<Demand> demand =
          gainsFromFilter(operator, replaced.contains(operator)) && !isFiltered(operator, filters)
              ? demands.before(operator)
              : null;
      Filter filter =
          demand != null && demand.isProved() ? Filter.before(operator, demand.get()) : null;
      if (filter != null) {
        filters.put(operator, filter);
      }
    }
    return filters;
  }

  /** A sink of ours needs none, unless Hive takes each batch apart for it. */
  private static boolean gainsFromFilter(Operator<?> operator, boolean isOurSink) {
    if (!operator.getIsReduceSink()) {
      return Operators.isHashAggregation(operator);
    }
    Operator<ReduceSinkDesc> sink = Operators.asSink(operator);
    return isOurSink
        ? sink instanceof VectorizationOperator && Shells.nativeVectorDesc(sink) == null
        : Shells.knows(sink) && !fillsBuckets(sink.getConf());
  }

  private static boolean fillsBuckets(ReduceSinkDesc sink) {
    return (sink.getBucketCols() != null && !sink.getBucketCols().isEmpty())
        || (sink.getWriteType() != null && sink.getWriteType() != AcidUtils.Operation.NOT_ACID);
  }

  /** Whether a filter stands before the operator, or before the aggregation that feeds it. */
  private static boolean isFiltered(Operator<?> operator, Map<Operator<?>, Filter> filters) {
    return filters.containsKey(operator)
        || filters.containsKey(Operators.parentPastTopNKeys(operator));
  }

  private void insert(Filter filter, Vertex vertex, MemoryShare memory, Coverage coverage) {
    Operator<?> operator = filter.stage.operator;
    Bound bound = filter.demand.bound;
    boolean countsEveryRow = filter.source == FilterSpec.Source.OWN_KEYS;
    CutoffId id = placeCutoffs(filter.asSource(), bound, countsEveryRow, vertex, coverage);
    FilterSpec spec =
        new FilterSpec(id, bound, filter.source, requireNonNull(filter.stage.keys), memory);
    String text =
        filter.demand.describe(operator, names)
            + (operator.getIsReduceSink() ? "" : ", before " + Operators.inSql(operator));
    edits.add(
        new InsertFilter(
            operator,
            vertex,
            spec,
            filter.stage.expressions,
            new Note(operator, Note.Topic.FILTER, text)));
    coverage.guarded.add(operator);
  }

  private CutoffId placeCutoffs(
      Stage source, Bound bound, boolean countsEveryRow, Vertex vertex, Coverage coverage) {
    CutoffPlacement placed =
        new CutoffPlacement(
            source,
            bound,
            countsEveryRow,
            scope -> idOf(source.operator, scope),
            vertex,
            conf,
            options);
    edits.addAll(placed.edits);
    notes.addAll(placed.notes);
    if (placed.feedback != null) {
      coverage.guarded.add(placed.feedback.stage.operator);
    }
    return placed.id;
  }

  /** A sink with a tag feeds a join. */
  private boolean sortsForLimitOrWindow(Operator<?> operator) {
    return operator.getIsReduceSink()
        && Operators.asSink(operator).getConf().getTag() == -1
        && !Getters.keys(Operators.asSink(operator).getConf()).isEmpty()
        && graph.leadsToLimitOrWindow(operator);
  }

  private Outcome<KeptRows> ifReplaceable(
      Operator<ReduceSinkDesc> sink, KeptRows kept, Vertex vertex) {
    ReduceSinkDesc desc = sink.getConf();
    if (kept.order.isEmpty() && kept.bound.policy().keepsTies() && kept.bound.k() > 0) {
      return Outcome.refused(Reason.ALL_ROWS_TIE);
    }
    Outcome<Vertex> editable = ifEditable(vertex, conf, options);
    if (!editable.isProved()) {
      return editable.refusal();
    }
    if (fillsBuckets(desc)) {
      return Outcome.refused(Reason.FILLS_BUCKETS);
    }
    return Shells.knows(sink)
        ? Outcome.of(kept)
        : Outcome.refused(
            Reason.UNKNOWN_SINK,
            sink.getClass().getName(),
            desc.getKeySerializeInfo().getSerdeClassName());
  }

  private CutoffId idOf(Operator<?> operator, CutoffId.Scope scope) {
    // The branches of a union can be copies of one operator, with one id.
    return new CutoffId(query, operator.getOperatorId() + "-" + edits.size(), scope);
  }
}
