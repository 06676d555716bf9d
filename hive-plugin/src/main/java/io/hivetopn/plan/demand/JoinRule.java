package io.hivetopn.plan.demand;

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
import org.apache.hadoop.hive.ql.plan.TopNKeyDesc;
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
    if (demand.assumesSorted || input < 0 || ColumnLineage.isReordered(join)) {
      return needsAllRows;
    }
    Outcome<Demand> onInput = demand.through(operator, input, needsAllRows);
    if (preserves(join, input)) {
      return onInput.map(rows -> rows.atLeast(TiePolicy.ROWS_WITH_TIES));
    }
    // Only Hive knows of the foreign key. Its word is trusted as far as it goes, and no further.
    int keys =
        isOneJoin(join, JoinDesc.INNER_JOIN)
            ? keysPushedTo(graph.producer(operator, input), graph)
            : 0;
    return keys == 0
        ? needsAllRows
        : onInput
            .then(rows -> rows.onPrefix(Math.min(keys, rows.order.size()), needsAllRows))
            .map(rows -> rows.atLeast(TiePolicy.DISTINCT_KEYS));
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
   * The number of order keys of a Top N Key operator that leads to this one, or 0 if there is none.
   * The plan no longer names the foreign key, but {@code TopNKeyPushdownProcessor} passes an inner
   * join only for one, and only if the side of the primary key is unfiltered.
   */
  private static int keysPushedTo(@Nullable Operator<?> operator, PlanGraph graph) {
    if (operator == null || graph.consumers(operator).size() != 1) {
      return 0;
    }
    Object conf = operator.getConf();
    if (Operators.isTopNKey(operator)) {
      return ((TopNKeyDesc) conf).getKeyColumns().size()
          - ((TopNKeyDesc) conf).getPartitionKeyColumns().size();
    }
    boolean isCrossed =
        conf instanceof SelectDesc || conf instanceof GroupByDesc || operator.getIsReduceSink();
    return isCrossed ? keysPushedTo(graph.producer(operator, 0), graph) : 0;
  }
}
