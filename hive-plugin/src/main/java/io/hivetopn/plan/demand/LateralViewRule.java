package io.hivetopn.plan.demand;

import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.LateralView;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/**
 * The rule for a window whose groups come out of a lateral view.
 *
 * <pre>
 * rank() OVER (PARTITION BY tag ORDER BY price) ... LATERAL VIEW explode(split(tags, ',')) t AS tag
 * </pre>
 *
 * needs of the view's input only the best rows for each value of {@code tags}. Rows with the same
 * value go into the same groups, so a row that k of them beat loses in each.
 */
final class LateralViewRule {
  /** Equal values of these are the same to any function, unlike 0.0 and -0.0. */
  private static final String TYPES = "(tiny|small|big)?int|string";

  private LateralViewRule() {}

  static Outcome<Demand> apply(LateralView view, Demand demand) {
    Outcome<Demand> needsAllRows =
        Outcome.refused(Reason.BEFORE_THE_LIMIT, Operators.inSql(view.join));
    List<ExprNodeDesc> ofRow = new ArrayList<>(demand.group);
    boolean isGroupedByView =
        ofRow.removeIf(
            key -> Expressions.isColumn(key) && ColumnLineage.onInput(key, view.join, 0) == null);
    List<ExprNodeDesc> arguments = Operators.computedBy(view.arguments);
    // Where all keys are the row's, the cutoffs are fed back, and those are tighter.
    if (!isGroupedByView
        || demand.assumesSorted
        || !demand.counted.isEmpty()
        || arguments.isEmpty()
        // Without a list of the row's columns, they cannot be told from the function's.
        || Operators.computedBy(view.row).isEmpty()
        || !arguments.stream()
            .flatMap(Expressions::columnsIn)
            .allMatch(column -> column.getTypeString().matches(TYPES))) {
      return needsAllRows;
    }
    return demand
        .withKeys(ofRow, demand.order)
        .through(view.join, 0, needsAllRows)
        .then(rows -> rows.through(view.row, 0, needsAllRows))
        .map(
            rows -> {
              List<ExprNodeDesc> group = new ArrayList<>(rows.group);
              arguments.stream()
                  .flatMap(Expressions::columnsIn)
                  .filter(column -> !Expressions.contains(group, column))
                  .forEachOrdered(group::add);
              return rows.withKeys(group, rows.order);
            });
  }
}
