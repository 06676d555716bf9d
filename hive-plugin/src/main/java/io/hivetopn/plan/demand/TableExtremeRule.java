package io.hivetopn.plan.demand;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.FileFormat;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.jspecify.annotations.Nullable;

/**
 * The rule for the {@code max} or {@code min} of a whole column, where a demand starts.
 *
 * <pre>
 * SELECT max(dt) FROM snapshots
 * </pre>
 *
 * needs what {@code ORDER BY dt DESC NULLS LAST LIMIT 1} would. Hive aggregates a row as fast as we
 * could test it, so this is only for a scan whose statistics can prove that row.
 */
public final class TableExtremeRule {
  /** No float or double: where there is a NaN, Hive's answer depends on the order of the rows. */
  private static final String TYPES = "(tiny|small|big)?int|decimal.*|date|timestamp|string";

  private TableExtremeRule() {}

  /** The demand on the operator's input, or null if it is no such aggregation. */
  public static @Nullable Demand apply(Operator<?> operator, PlanGraph graph) {
    if (!Operators.isHashAggregation(operator)) {
      return null;
    }
    GroupByDesc aggregation = (GroupByDesc) operator.getConf();
    Extreme extreme = Extreme.ofSoleCall(aggregation);
    if (extreme == null || !Getters.keys(aggregation).isEmpty()) {
      return null;
    }
    ExprNodeDesc argument = ExtremeRule.argumentOf(aggregation);
    if (!argument.getTypeString().matches(TYPES) || !isWholeColumn(argument, operator, graph)) {
      return null;
    }
    Bound best = new Bound(TiePolicy.ROWS, 1);
    return Demand.ofSorted(best, emptyList(), singletonList(extreme.orderOf(argument))).confirmed();
  }

  private static boolean isWholeColumn(ExprNodeDesc value, Operator<?> operator, PlanGraph graph) {
    Operator<?> parent = Operators.soleParent(operator);
    if (parent == null || parent.getNumChild() != 1 || !Expressions.isColumn(value)) {
      return false;
    }
    if (parent.getConf() instanceof TableScanDesc) {
      return Getters.partitions((MapWork) graph.vertexOf(parent).work).values().stream()
          .anyMatch(partition -> FileFormat.of(partition) != null);
    }
    ExprNodeDesc source = ColumnLineage.onInput(value, parent, 0);
    return parent.getConf() instanceof SelectDesc
        && source != null
        && isWholeColumn(source, parent, graph);
  }
}
