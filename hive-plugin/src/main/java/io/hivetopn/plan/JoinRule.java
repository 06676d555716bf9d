package io.hivetopn.plan;

import io.hivetopn.store.TiePolicy;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/**
 * The rule for the left side of a {@code LEFT JOIN}, each of whose rows comes out at least once. It
 * is here to vouch for the Top N Key operators that Hive puts before such a join.
 */
final class JoinRule {
  private static final byte LEFT = 0;
  private static final String REASON = "a join comes between this shuffle and the limit or window";

  private JoinRule() {}

  static Outcome<Demand> apply(Operator<?> operator, Operator<?> producer, Demand demand) {
    JoinDesc join = (JoinDesc) operator.getConf();
    boolean isLeftJoin =
        Arrays.stream(join.getConds()).allMatch(c -> c.getType() == JoinDesc.LEFT_OUTER_JOIN);
    List<ExprNodeDesc> leftColumns = join.getExprs().get(LEFT);
    if (demand.assumesSorted
        || !isLeftJoin
        || leftColumns == null
        || join.getTagOrder()[0] != LEFT
        || !isLeftInput(operator, producer)) {
      return Outcome.refused(REASON);
    }
    // The left side's columns come first in the output.
    return demand
        .through(Expressions.byName("", join.getOutputColumnNames(), leftColumns), REASON)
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
