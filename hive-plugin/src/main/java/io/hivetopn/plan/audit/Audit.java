package io.hivetopn.plan.audit;

import io.hivetopn.compat.Features;
import io.hivetopn.plan.demand.ColumnNames;
import io.hivetopn.plan.demand.Demands;
import io.hivetopn.plan.demand.LimitRule;
import io.hivetopn.plan.demand.RankFilters;
import io.hivetopn.plan.demand.WindowFunctions;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.rewrite.Coverage;
import io.hivetopn.plan.rewrite.Edit;
import io.hivetopn.plan.rewrite.LowerLimit;
import io.hivetopn.plan.rewrite.RemoveRankLimit;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;

/** Goes through the bounds that Hive has set in a vertex. */
public final class Audit {
  private final Demands demands;
  private final ColumnNames names;

  public Audit(Demands demands, ColumnNames names) {
    this.demands = demands;
    this.names = names;
  }

  /** The edit that one operator needs, if any. */
  public Optional<Edit> of(Operator<?> operator, Vertex vertex, Coverage coverage) {
    if (operator.getIsReduceSink()) {
      Operator<ReduceSinkDesc> sink = Operators.asSink(operator);
      return HeapAudit.of(sink, demands.keptBy(sink), coverage);
    }
    if (Features.isTopNKey(operator)) {
      return new TopNKeyAudit(operator, names).edit(vertex, demands.onOutput(operator), coverage);
    }
    if (operator.getConf() instanceof LimitDesc) {
      return ofLimit(operator);
    }
    return Operators.isWindow(operator) ? ofWindow(operator) : Optional.empty();
  }

  /** Hive adds the two numbers of {@code LIMIT 2147483647 OFFSET 8} as ints. */
  private static Optional<Edit> ofLimit(Operator<?> operator) {
    LimitDesc limit = (LimitDesc) operator.getConf();
    return LimitRule.rowsRead(limit) > Integer.MAX_VALUE
        ? Optional.of(
            new LowerLimit(
                operator, Integer.MAX_VALUE - LimitRule.offset(limit), Reason.OVERFLOW.text()))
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
        : Optional.of(new RemoveRankLimit(operator, Reason.NO_SUCH_FILTER.text()));
  }
}
