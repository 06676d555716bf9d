package io.hivetopn.filter;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.hivetopn.cutoff.Counting;
import io.hivetopn.plan.Plan;
import io.hivetopn.plan.demand.Demand;
import io.hivetopn.plan.edit.Edit;
import io.hivetopn.plan.edit.Note;
import io.hivetopn.plan.edit.Splicing;
import io.hivetopn.plan.graph.Hive3Vectors;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Sinks;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.stage.CutoffSource;
import io.hivetopn.plan.stage.Feedback;
import io.hivetopn.plan.stage.Stage;
import io.hivetopn.task.TaskShare;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.plan.LateralViewForwardDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;

/**
 * The rule for the filters of a vertex: one stands before each hash aggregation, lateral view, map
 * join that feeds one, and sink for which a demand is proved that no sink of ours meets as early.
 *
 * <pre>
 * scan ──> GROUP BY ──> sink          becomes          scan ──> filter ──> GROUP BY ──> sink
 * </pre>
 */
public final class Filters {
  private final Vertex vertex;
  private final Plan plan;

  /** By the operator that each would stand before. */
  private final Map<Operator<?>, Filter> found = new LinkedHashMap<>();

  /** They could use a filter, but Hive might misread its selection. */
  private final List<Operator<?>> refused = new ArrayList<>();

  private final Outcome<Vertex> editable;

  private Filters(Vertex vertex, Plan plan) {
    this.vertex = vertex;
    this.plan = plan;
    editable = plan.ifEditable(vertex);
  }

  /** For a vertex of which these sinks become ours. */
  public static Filters of(Vertex vertex, List<Operator<?>> ourSinks, Plan plan) {
    Filters filters = new Filters(vertex, plan);
    // Parents come before their children.
    for (Operator<?> operator : vertex.operators) {
      if (gainsFromFilter(operator, ourSinks.contains(operator)) && !filters.isFiltered(operator)) {
        filters.consider(operator);
      }
    }
    return filters;
  }

  private void consider(Operator<?> operator) {
    Outcome<Demand> demand = plan.demands.before(operator);
    Filter filter = demand.isProved() ? Filter.before(operator, demand.get()) : null;
    if (filter == null) {
      return;
    }
    if (Hive3Vectors.mayMisreadSelection(operator)) {
      refused.add(operator);
    } else {
      found.put(operator, filter);
    }
  }

  /**
   * A sink of ours needs none, unless Hive takes each batch apart for it. A map join alone costs no
   * more than a filter by its keys would.
   */
  private static boolean gainsFromFilter(Operator<?> operator, boolean isOurSink) {
    if (!operator.getIsReduceSink()) {
      return Operators.isHashAggregation(operator)
          || operator.getConf() instanceof LateralViewForwardDesc
          || (Operators.isMapJoin(operator) && feedsLateralView(operator));
    }
    Operator<ReduceSinkDesc> sink = Operators.asSink(operator);
    return isOurSink
        ? sink instanceof VectorizationOperator && Sinks.nativeVectorDesc(sink) == null
        : Sinks.ifReplaceable(sink).isProved();
  }

  private static boolean feedsLateralView(Operator<?> operator) {
    return operator.getChildOperators().stream()
        .anyMatch(
            child ->
                child.getConf() instanceof LateralViewForwardDesc
                    || (Operators.isRowByRow(child) && feedsLateralView(child)));
  }

  private boolean isFiltered(Operator<?> operator) {
    Operator<?> parent = Operators.parentPastTopNKeys(operator);
    return found.containsKey(operator)
        || (parent != null && !Operators.isMapJoin(parent) && found.containsKey(parent));
  }

  /** Whether a filter stands before the operator, or before the aggregation that feeds it. */
  public boolean standBefore(Operator<?> operator) {
    return editable.isProved() && isFiltered(operator);
  }

  /** One for each filter. */
  public List<CutoffSource> sources() {
    return found.values().stream()
        .filter(any -> editable.isProved())
        .map(
            filter ->
                CutoffSource.of(
                    filter.asSource(), filter.demand.bound, filter.counting(), vertex, plan))
        .collect(toList());
  }

  /** The filters for their {@link #sources}, or why the vertex goes without. */
  public Stream<Edit> edits(List<CutoffSource> sources, TaskShare share) {
    if (!editable.isProved()) {
      return found.keySet().stream()
          // A sink that would be ours has said so already.
          .filter(any -> vertex.operators.stream().noneMatch(this::wouldBeOurSink))
          .map(operator -> without(operator, editable.reason()));
    }
    return Stream.concat(
        refused.stream().map(operator -> without(operator, Reason.MISREAD_SELECTION.text())),
        sources.stream()
            .map(
                source -> insert(requireNonNull(found.get(source.stage.operator)), source, share)));
  }

  private static Edit without(Operator<?> operator, String reason) {
    return Edit.saying(operator, Note.Topic.NO_FILTER, "off: " + reason);
  }

  private boolean wouldBeOurSink(Operator<?> operator) {
    return plan.graph.sortsForLimitOrWindow(operator)
        && plan.demands.keptBy(Operators.asSink(operator)).isProved();
  }

  private Edit insert(Filter filter, CutoffSource source, TaskShare share) {
    Operator<?> operator = filter.stage.operator;
    String text =
        filter.demand.describe(operator, plan.names)
            + (operator.getIsReduceSink() ? "" : ", before " + Operators.inSql(operator));
    return insert(filter.stage, filter.source, source.counting, source, share, text);
  }

  /** The filter, with no store, that tests rows against a later stage's cutoffs; if that pays. */
  public static Stream<Edit> feedingBack(CutoffSource source, TaskShare share) {
    Feedback feedback = source.feedback;
    if (feedback == null) {
      return Stream.empty();
    }
    Operator<?> spared = feedback.stage.operator;
    String text =
        "the cutoff drops rows before "
            + (spared.getConf() instanceof SelectDesc
                ? "the other columns are computed"
                : Operators.inSql(spared));
    return Stream.of(
        insert(feedback.stage, FilterSpec.Source.FED_BACK, feedback.counting, source, share, text));
  }

  private static Edit insert(
      Stage stage,
      FilterSpec.Source kind,
      Counting counting,
      CutoffSource source,
      TaskShare share,
      String text) {
    Operator<?> next = stage.operator;
    FilterSpec spec =
        new FilterSpec(source.id, source.bound, kind, requireNonNull(stage.keys), counting, share);
    Class<?> logic = next instanceof VectorizationOperator ? BatchFilter.class : RowFilter.class;
    Operator<?> filter = Splicing.filterBeside(next, logic, spec, stage.expressions);
    Note note = new Note(source.stage.operator, Note.Topic.FILTER, text);
    return Edit.of(next, () -> Splicing.insertBefore(source.vertex, next, filter), note).guarding();
  }
}
