package io.hivetopn.plan.demand;

import io.hivetopn.compat.Features;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.TiePolicy;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.jspecify.annotations.Nullable;

/**
 * The rule for a side of a join each of whose rows comes out at least once: the preserved side of
 * an outer join, or the side of an inner join that has a {@code RELY} foreign key.
 *
 * <pre>
 * SELECT * FROM sales LEFT JOIN shops USING (shop) ORDER BY sales.price, shops.name LIMIT 10
 * </pre>
 *
 * needs of {@code sales} the first ten rows by price, with their ties. It needs all of {@code
 * shops}, since a sale whose shop was dropped would come out with NULLs.
 */
final class JoinRule {
  private JoinRule() {}

  static Outcome<Demand> apply(
      Operator<?> operator, Operator<?> producer, Demand demand, PlanGraph graph) {
    JoinDesc join = (JoinDesc) operator.getConf();
    int input = inputOf(operator, producer);
    Outcome<Demand> needsAllRows =
        Outcome.refused(Reason.BEFORE_THE_LIMIT, Operators.inSql(operator));
    if (demand.assumesSorted
        || input < 0
        || ColumnLineage.isReordered(join)
        || !(preserves(join, input) || alwaysFindsItsMatch(operator, input, graph))) {
      return needsAllRows;
    }
    return demand
        .through(operator, input, needsAllRows)
        .map(onInput -> onInput.atLeast(TiePolicy.ROWS_WITH_TIES));
  }

  /** The table's place in the join, or -1 if that is not known. */
  private static int inputOf(Operator<?> join, Operator<?> producer) {
    if (producer.getIsReduceSink()) {
      return Operators.asSink(producer).getConf().getTag();
    }
    if (!(join.getConf() instanceof MapJoinDesc)) {
      return -1;
    }
    int big = ((MapJoinDesc) join.getConf()).getPosBigTable();
    return join.getParentOperators().indexOf(producer) == big ? big : -1;
  }

  private static boolean preserves(JoinDesc join, int input) {
    return input == 0
        ? Arrays.stream(join.getConds()).allMatch(c -> c.getType() == JoinDesc.LEFT_OUTER_JOIN)
        : isOneJoin(join, JoinDesc.RIGHT_OUTER_JOIN);
  }

  private static boolean isOneJoin(JoinDesc join, int type) {
    return join.getConds().length == 1 && join.getConds()[0].getType() == type;
  }

  /**
   * Hive forgets the foreign key when it chooses how to join, but has pushed a Top N Key operator
   * through an inner join for no other reason. It does so only if the other side has all of its
   * table.
   */
  private static boolean alwaysFindsItsMatch(Operator<?> join, int input, PlanGraph graph) {
    return isOneJoin((JoinDesc) join.getConf(), JoinDesc.INNER_JOIN)
        && hasPushedTopNKey(graph.producer(join, input), graph);
  }

  private static boolean hasPushedTopNKey(@Nullable Operator<?> operator, PlanGraph graph) {
    if (operator == null || graph.consumers(operator).size() != 1) {
      return false;
    }
    Object conf = operator.getConf();
    boolean isCrossed =
        conf instanceof SelectDesc || conf instanceof GroupByDesc || operator.getIsReduceSink();
    return Features.isTopNKey(operator)
        || (isCrossed && hasPushedTopNKey(graph.producer(operator, 0), graph));
  }
}
