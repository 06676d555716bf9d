package io.hivetopn.plan.audit;

import io.hivetopn.plan.Plan;
import io.hivetopn.plan.demand.LimitRule;
import io.hivetopn.plan.demand.RankFilters;
import io.hivetopn.plan.demand.WindowFunctions;
import io.hivetopn.plan.edit.Edit;
import io.hivetopn.plan.edit.Note;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Reason;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;

/** Goes through the bounds that Hive has set in a vertex. */
public final class Audit {
  private Audit() {}

  /**
   * An edit for each bound that cannot stay.
   *
   * @param ours the other edits to the vertex, which may leave a bound of Hive's no work
   */
  public static Stream<Edit> edits(Vertex vertex, List<Edit> ours, Plan plan) {
    return vertex.operators.stream()
        .map(operator -> of(operator, vertex, ours, plan))
        .filter(Optional::isPresent)
        .map(Optional::get);
  }

  private static Optional<Edit> of(
      Operator<?> operator, Vertex vertex, List<Edit> ours, Plan plan) {
    if (operator.getIsReduceSink()) {
      Operator<ReduceSinkDesc> sink = Operators.asSink(operator);
      return HeapAudit.of(sink, plan.demands.keptBy(sink), ours);
    }
    if (Operators.isTopNKey(operator)) {
      return new TopNKeyAudit(operator, plan.names)
          .edit(vertex, plan.demands.onOutput(operator), ours);
    }
    if (operator.getConf() instanceof LimitDesc) {
      return ofLimit(operator);
    }
    return Operators.isWindow(operator) ? ofWindow(operator) : Optional.empty();
  }

  /** A change to a bound, which says which and why. */
  static Optional<Edit> edit(
      Operator<?> operator, Note.Topic topic, String bound, String reason, Runnable change) {
    return Optional.of(Edit.of(operator, change, new Note(operator, topic, bound + ": " + reason)));
  }

  /** Hive adds the two numbers of {@code LIMIT 2147483647 OFFSET 8} as ints. */
  private static Optional<Edit> ofLimit(Operator<?> operator) {
    LimitDesc limit = (LimitDesc) operator.getConf();
    int lower = Integer.MAX_VALUE - LimitRule.offset(limit);
    return LimitRule.rowsRead(limit) > Integer.MAX_VALUE
        ? edit(
            operator,
            Note.Topic.CHANGED,
            "LIMIT " + limit.getLimit() + " becomes " + lower,
            Reason.OVERFLOW.text(),
            () -> limit.setLimit(lower))
        : Optional.empty();
  }

  /**
   * A window stops after the first row of a group whose rank reaches its limit. Hive can take that
   * limit from a filter on another function, as from {@code low <= 2} beside a {@code rank}.
   */
  private static Optional<Edit> ofWindow(Operator<?> operator) {
    WindowTableFunctionDef window = Operators.windowOf(operator);
    if (window.getRankLimit() == -1) {
      return Optional.empty();
    }
    // Pruning of unused columns can remove the function that the limit was meant for.
    List<WindowFunctionDef> functions = window.getWindowFunctions();
    int index = window.getRankLimitFunction();
    boolean isSafe =
        index < functions.size()
            && WindowFunctions.policyOf(functions.get(index)) != null
            && RankFilters.highestRankKept(operator, functions.get(index)) < window.getRankLimit();
    return isSafe
        ? Optional.empty()
        : edit(
            operator,
            Note.Topic.REMOVED,
            "Hive's stop at rank " + window.getRankLimit(),
            Reason.NO_SUCH_FILTER.text(),
            () -> window.setRankLimit(-1));
  }
}
