package io.hivetopn.plan.place;

import static java.util.Objects.requireNonNull;

import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.rewrite.Edit;
import io.hivetopn.plan.rewrite.InsertFilter;
import io.hivetopn.plan.rewrite.Note;
import io.hivetopn.spec.FilterSpec;
import io.hivetopn.store.Bound;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.jspecify.annotations.Nullable;

/**
 * Decides how far the cutoffs of a sink or a filter go: to an earlier filter, to the reader, and to
 * other tasks.
 */
final class CutoffPlacement {
  private final Vertex vertex;
  private final HiveConf conf;
  private final Options options;
  private final Stage source;
  private final Bound bound;

  /** Whether a row that reaches the source is sure to count towards k there. */
  private final boolean countsEveryRow;

  private final Set<String> reasonsGiven = new HashSet<>();

  final @Nullable Feedback feedback;
  final CutoffId id;
  final List<Edit> edits = new ArrayList<>();
  final List<Note> notes = new ArrayList<>();

  CutoffPlacement(
      Stage source,
      Bound bound,
      boolean countsEveryRow,
      Function<CutoffId.Scope, CutoffId> ids,
      Vertex vertex,
      HiveConf conf,
      Options options) {
    this.source = source;
    this.bound = bound;
    this.countsEveryRow = countsEveryRow;
    this.vertex = vertex;
    this.conf = conf;
    this.options = options;
    // Such a sink names its groups by their bytes, which a filter of batches cannot.
    feedback = source.isSlowVectorSink() ? null : Feedback.from(source);
    id = vertex.work instanceof MapWork ? placeInMapTask(ids) : ids.apply(CutoffId.Scope.TASK);
    if (feedback != null) {
      feedBack(feedback.stage);
    }
  }

  private boolean everyRowCounts() {
    return countsEveryRow && (feedback == null || feedback.everyRowArrives);
  }

  private void feedBack(Stage stage) {
    FilterSpec.Source kind =
        everyRowCounts() ? FilterSpec.Source.FED_BACK : FilterSpec.Source.FED_BACK_PAST_LOSSES;
    FilterSpec spec = new FilterSpec(id, bound, kind, requireNonNull(stage.keys), options.memory);
    String spared =
        stage.operator.getConf() instanceof SelectDesc
            ? "the other columns are computed"
            : Operators.inSql(stage.operator);
    Note note =
        new Note(source.operator, Note.Topic.FILTER, "the cutoff drops rows before " + spared);
    edits.add(new InsertFilter(stage.operator, vertex, spec, stage.expressions, note));
  }

  private CutoffId placeInMapTask(Function<CutoffId.Scope, CutoffId> ids) {
    Outcome<InputGuarantees> input = inputOf(source);
    Outcome<ScanChain> carried =
        options.carryEnabled
            ? input.then(InputGuarantees::everyRowRepeats)
            : Outcome.refused(Reason.SWITCHED_OFF, Options.CARRY_ENABLED);
    CutoffId scoped = ids.apply(carried.isProved() ? CutoffId.Scope.QUERY : CutoffId.Scope.TASK);

    Stage first = feedback == null ? source : feedback.stage;
    Outcome<ScanPlacement> scan =
        options.scanEnabled
            ? (feedback == null ? input : inputOf(first))
                .map(
                    own ->
                        new ScanPlacement(
                            own, first, bound, everyRowCounts(), scoped, vertex, conf))
            : Outcome.refused(Reason.SWITCHED_OFF, Options.SCAN_ENABLED);
    if (scan.isProved()) {
      scan.get().edit(source.operator).ifPresent(edits::add);
    }
    noteIfOff(Note.Topic.SCAN, scan.then(placed -> placed.rowTest));
    noteIfOff(Note.Topic.SKIP, scan.then(placed -> placed.zoneKeys));
    noteIfOff(Note.Topic.CARRY, carried);
    if (carried.isProved()) {
      notes.add(
          new Note(source.operator, Note.Topic.CARRY, "cutoffs are carried from task to task"));
    }
    return scoped;
  }

  private Outcome<InputGuarantees> inputOf(Stage stage) {
    return ScanChain.before(stage, vertex).map(chain -> new InputGuarantees(chain, conf));
  }

  /** A reason is given once, however much it switches off. */
  private void noteIfOff(Note.Topic topic, Outcome<?> outcome) {
    if (!outcome.isProved() && reasonsGiven.add(outcome.reason())) {
      notes.add(new Note(source.operator, topic, "off: " + outcome.reason()));
    }
  }
}
