package io.hivetopn.plan.stage;

import io.hivetopn.cutoff.Counting;
import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.plan.Options;
import io.hivetopn.plan.Plan;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.Bound;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.jspecify.annotations.Nullable;

/** A sink or a filter that finds cutoffs, and how far back and to which other tasks they hold. */
public final class CutoffSource {
  public final Stage stage;
  public final Bound bound;

  /** Of the rows that reach the stage. */
  public final Counting counting;

  public final Vertex vertex;
  public final CutoffId id;

  /** Where the cutoffs spare work before the stage, if anywhere. */
  public final @Nullable Feedback feedback;

  /** Whether later tasks may start with them. Null in a reducer, where they never do. */
  public final @Nullable Outcome<ScanChain> carried;

  private CutoffSource(
      Stage stage,
      Bound bound,
      Counting counting,
      Vertex vertex,
      @Nullable Feedback feedback,
      @Nullable Outcome<ScanChain> carried) {
    this.stage = stage;
    this.bound = bound;
    this.counting = counting;
    this.vertex = vertex;
    this.feedback = feedback;
    this.carried = carried;
    id =
        new CutoffId(
            carried != null && carried.isProved() ? CutoffId.Scope.QUERY : CutoffId.Scope.TASK);
  }

  public static CutoffSource of(
      Stage stage, Bound bound, Counting counting, Vertex vertex, Plan plan) {
    // Such a sink names its groups by their bytes, which a filter of batches cannot.
    Feedback feedback = stage.isSlowVectorSink() ? null : Feedback.from(stage, counting);
    Outcome<ScanChain> carried =
        vertex.work instanceof MapWork ? ifCarried(stage, vertex, plan) : null;
    return new CutoffSource(stage, bound, counting, vertex, feedback, carried);
  }

  private static Outcome<ScanChain> ifCarried(Stage stage, Vertex vertex, Plan plan) {
    return plan.options.carryEnabled
        ? ScanChain.before(stage, vertex)
            .then(chain -> InputGuarantees.of(chain, plan.conf).everyRowRepeats())
        : Outcome.refused(Reason.SWITCHED_OFF, Options.CARRY_ENABLED);
  }
}
