package io.hivetopn.plan.demand;

import static java.util.Collections.emptyList;

import io.hivetopn.compat.Features;
import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.jspecify.annotations.Nullable;

/**
 * The rule for a limit that may take any of the groups that tie.
 *
 * <pre>
 * SELECT kind, shop, count(*) FROM sales GROUP BY kind, shop ORDER BY kind LIMIT 100
 * </pre>
 *
 * needs a quarter of all rows if there are four kinds, but few once the ties are broken by {@code
 * shop}. The limit must then take those very groups, since others have lost rows in some tasks
 * (HIVE-24579). So the aggregation gets one reducer, and passes on only its first k groups. Without
 * aggregates a group cannot be incomplete, and the plan stays as it is.
 */
final class TieBreakRule {
  private TieBreakRule() {}

  /** The demand on the input of a reducer's aggregation, or null if there are no ties to break. */
  static @Nullable Demand apply(Operator<?> operator, Demand demand, PlanGraph graph) {
    GroupByDesc aggregation = (GroupByDesc) operator.getConf();
    List<ExprNodeDesc> keys = Getters.keys(aggregation);
    Outcome<Demand> onKeys = demand.through(operator, 0, Outcome.refused(Reason.OTHER_ORDER));
    // A key that is lost on the way has changed the policy.
    if (!onKeys.isProved()
        || onKeys.get().bound.policy() != TiePolicy.ROWS
        || !demand.group.isEmpty()
        || aggregation.isGroupingSetsPresent()
        || graph.senders(operator).isEmpty()) {
      return null;
    }
    List<SortKey> order = new ArrayList<>(onKeys.get().order);
    keys.forEach(key -> order.add(SortKey.inAnyDirection(key)));
    Demand broken =
        Demand.ofSorted(new Bound(TiePolicy.DISTINCT_KEYS, demand.bound.k()), emptyList(), order);
    // The few groups that differ only in the id of their grouping set are not worth it.
    int usersKeys = keys.size() - (aggregation.getGroupingSetPosition() > 0 ? 1 : 0);
    boolean hasTies = !demand.assumesSorted && usersKeys > onKeys.get().order.size();
    boolean isNeeded = hasTies || (demand.showsSurplus && aggregation.isAggregate());
    return isNeeded
            && broken.order.size() == keys.size()
            && graph.senders(operator).stream().allMatch(sender -> sortsBy(sender, broken))
            && (!aggregation.isAggregate() || canTakeFirstGroups(operator, graph))
        ? broken
        : null;
  }

  private static boolean sortsBy(Operator<?> sender, Demand demand) {
    return sender.getIsReduceSink()
        && SinkRule.translate(sender, demand)
            .then(onInput -> SinkRule.locate(Operators.asSink(sender).getConf(), onInput))
            .isProved();
  }

  /**
   * One reducer is enough where each task sends it one row of each of k groups. A join in the same
   * vertex may need as many tasks as its other input has.
   */
  private static boolean canTakeFirstGroups(Operator<?> aggregation, PlanGraph graph) {
    Vertex vertex = graph.vertexOf(aggregation);
    boolean isEnough =
        graph.senders(aggregation).stream().allMatch(TieBreakRule::sendsOneRowOfEachGroup)
            && vertex.operators.stream().noneMatch(other -> other.getConf() instanceof JoinDesc);
    return aggregation.getNumChild() == 1
        && !vertex.isMergeJoin()
        && (vertex.isSingleReducer() || isEnough);
  }

  private static boolean sendsOneRowOfEachGroup(Operator<?> sink) {
    Operator<?> parent = Operators.soleParent(sink);
    while (parent != null && Features.isTopNKey(parent)) {
      parent = Operators.soleParent(parent);
    }
    return parent != null
        && Operators.isHashAggregation(parent)
        && Operators.asSink(sink).getConf().getDistinctColumnIndices().isEmpty();
  }
}
