package io.hivetopn.plan.demand;

import static java.util.stream.Collectors.toList;

import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.LateralView;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;

/**
 * The rule for a window whose groups a lateral view or a map join adds to the rows.
 *
 * <pre>
 * rank() OVER (PARTITION BY tag ORDER BY price) ... LATERAL VIEW explode(split(tags, ',')) t AS tag
 * rank() OVER (PARTITION BY city ORDER BY price) ... sales JOIN shops USING (shop)
 * </pre>
 *
 * need only the best rows for each value of {@code tags}, or of {@code shop}. Rows with the same
 * value go into the same groups, so a row that k of them beat loses in each. Where all of the
 * group's keys are the row's own, the cutoffs are fed back instead, and those are tighter.
 */
final class FanOutRule {
  /** Equal values of these are the same to any function, unlike 0.0 and -0.0. */
  private static final String TYPES = "(tiny|small|big)?int|string";

  private FanOutRule() {}

  static Outcome<Demand> apply(LateralView view, Demand demand) {
    Outcome<Demand> needsAllRows = needsAllRows(view.join);
    List<ExprNodeDesc> arguments = Operators.computedBy(view.arguments);
    // Without a list of the row's columns, they cannot be told from the function's.
    if (arguments.isEmpty() || Operators.computedBy(view.row).isEmpty()) {
      return needsAllRows;
    }
    return onOwnKeys(demand, view.join, 0, origin -> origin.kind == Origin.Kind.UNKNOWN)
        .then(rows -> rows.through(view.row, 0, needsAllRows))
        .then(rows -> perValueOf(arguments, rows, view.join));
  }

  static Outcome<Demand> apply(Operator<?> mapJoin, Demand demand) {
    MapJoinDesc join = (MapJoinDesc) mapJoin.getConf();
    byte big = (byte) join.getPosBigTable();
    // Any other condition could give two rows with the same key different partners.
    boolean matchesByKeys =
        Stream.of(join.getFilters().get(big), join.getResidualFilterExprs())
            .allMatch(conditions -> conditions == null || conditions.isEmpty());
    List<ExprNodeDesc> keys = join.getKeys().get(big);
    if (keys == null || !matchesByKeys || !Operators.streamsItsRows(join)) {
      return needsAllRows(mapJoin);
    }
    return onOwnKeys(
            demand, mapJoin, big, origin -> origin.kind == Origin.Kind.ROW && origin.input != big)
        .then(rows -> perValueOf(keys, rows, mapJoin));
  }

  /** The demand on one input, less the keys of its group that are added. There must be some. */
  private static Outcome<Demand> onOwnKeys(
      Demand demand, Operator<?> join, int input, Predicate<Origin> isAdded) {
    List<ExprNodeDesc> own = new ArrayList<>(demand.group);
    own.removeIf(
        key ->
            Expressions.isColumn(key)
                && isAdded.test(ColumnLineage.of((ExprNodeColumnDesc) key, join)));
    return own.size() == demand.group.size() || demand.assumesSorted || !demand.counted.isEmpty()
        ? needsAllRows(join)
        : demand.withKeys(own, demand.order).through(join, input, needsAllRows(join));
  }

  private static Outcome<Demand> perValueOf(
      List<ExprNodeDesc> arguments, Demand demand, Operator<?> join) {
    List<ExprNodeDesc> columns =
        arguments.stream().flatMap(Expressions::columnsIn).collect(toList());
    if (!columns.stream().allMatch(column -> column.getTypeString().matches(TYPES))) {
      return needsAllRows(join);
    }
    List<ExprNodeDesc> group = new ArrayList<>(demand.group);
    for (ExprNodeDesc column : columns) {
      if (!Expressions.contains(group, column)) {
        group.add(column);
      }
    }
    return Outcome.of(demand.withKeys(group, demand.order));
  }

  private static Outcome<Demand> needsAllRows(Operator<?> join) {
    return Outcome.refused(Reason.BEFORE_THE_LIMIT, Operators.inSql(join));
  }
}
