package io.hivetopn.plan.demand;

import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.TiePolicy;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/**
 * The rule for the left side of a {@code LEFT JOIN}, each of whose rows comes out at least once.
 *
 * <pre>
 * SELECT * FROM sales LEFT JOIN shops USING (shop) ORDER BY sales.price LIMIT 10
 * </pre>
 *
 * needs of {@code sales} the first ten rows by price, with their ties. The rule is here to vouch
 * for the Top N Key operators that Hive puts before such a join.
 */
final class JoinRule {
  private static final byte LEFT = 0;

  private JoinRule() {}

  static Outcome<Demand> apply(Operator<?> operator, Operator<?> producer, Demand demand) {
    JoinDesc join = (JoinDesc) operator.getConf();
    boolean isLeftJoin =
        Arrays.stream(join.getConds()).allMatch(c -> c.getType() == JoinDesc.LEFT_OUTER_JOIN);
    Outcome<Demand> needsAllRows =
        Outcome.refused(Reason.BEFORE_THE_LIMIT, Operators.inSql(operator));
    if (demand.assumesSorted
        || !isLeftJoin
        || ColumnLineage.isReordered(join)
        || !isLeftInput(operator, producer)) {
      return needsAllRows;
    }
    return demand
        .through(operator, LEFT, needsAllRows)
        .map(onLeft -> onLeft.atLeast(TiePolicy.ROWS_WITH_TIES));
  }

  private static boolean isLeftInput(Operator<?> join, Operator<?> producer) {
    if (producer.getIsReduceSink()) {
      return ((ReduceSinkDesc) producer.getConf()).getTag() == LEFT;
    }
    return join.getConf() instanceof MapJoinDesc
        && ((MapJoinDesc) join.getConf()).getPosBigTable() == LEFT
        && join.getParentOperators().indexOf(producer) == LEFT;
  }
}
