package io.hivetopn.plan.demand;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.PTFDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.Statistics;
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
 * (HIVE-24579). So the aggregation gets one reducer, and passes on only its first k groups.
 */
final class TieBreakRule {
  /**
   * Each task may send k rows to that one reducer, which must not become the query's slowest part.
   */
  private static final int MAX_GROUPS_FOR_ONE_REDUCER = 10_000;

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
        || Operators.isHashAggregation(operator)) {
      return null;
    }
    List<SortKey> order = new ArrayList<>(onKeys.get().order);
    keys.forEach(key -> order.add(SortKey.inAnyDirection(key)));
    Demand withTiesBroken =
        Demand.ofSorted(new Bound(TiePolicy.DISTINCT_KEYS, demand.bound.k()), emptyList(), order);
    // The few groups that differ only in the id of their grouping set are not worth it.
    int usersKeys = keys.size() - (aggregation.getGroupingSetPosition() > 0 ? 1 : 0);
    boolean hasTies = !demand.assumesSorted && usersKeys > onKeys.get().order.size();
    boolean canBeWrong = canSpoilLaterGroups(operator, graph);
    return (hasTies || (demand.showsSurplus && canBeWrong))
            && withTiesBroken.order.size() == keys.size()
            && arriveSorted(operator, withTiesBroken, graph)
            && (!canBeWrong || canTakeFirstGroups(operator, demand.bound.k(), graph))
        ? withTiesBroken
        : null;
  }

  /**
   * Whether an aggregate or a window, here or earlier, can make wrong rows of what is left beyond
   * the bound. If none can, as in a plain {@code DISTINCT}, the limit may take any rows that
   * arrive.
   */
  static boolean canSpoilLaterGroups(Operator<?> operator, PlanGraph graph) {
    Set<Operator<?>> seen = new HashSet<>();
    for (Deque<Operator<?>> pending = new ArrayDeque<>(singletonList(operator));
        !pending.isEmpty(); ) {
      Operator<?> next = pending.pop();
      Object conf = next.getConf();
      if (conf instanceof PTFDesc
          || (conf instanceof GroupByDesc && ((GroupByDesc) conf).isAggregate())) {
        return true;
      }
      Stream.concat(graph.senders(next).stream(), next.getParentOperators().stream())
          .filter(producer -> producer != null && seen.add(producer))
          .forEach(pending::push);
    }
    return false;
  }

  /**
   * Whether the shuffle gives the operator its rows in the demand's order. For two {@code
   * count(DISTINCT)}, the CBO puts an aggregation that removes the duplicates between them.
   */
  private static boolean arriveSorted(Operator<?> operator, Demand demand, PlanGraph graph) {
    Operator<?> parent = Operators.soleParent(operator);
    if (parent == null) {
      List<Operator<?>> senders = graph.senders(operator);
      return !senders.isEmpty() && senders.stream().allMatch(sender -> sortsBy(sender, demand));
    }
    Outcome<Demand> before =
        parent.getConf() instanceof GroupByDesc
            ? AggregationRule.apply(parent, demand, graph)
            : ProjectionRule.apply(parent, demand);
    return (parent.getConf() instanceof GroupByDesc || Operators.isRowByRow(parent))
        && before.isProved()
        && arriveSorted(parent, before.get(), graph);
  }

  private static boolean sortsBy(Operator<?> sender, Demand demand) {
    return sender.getIsReduceSink()
        && SinkRule.translate(sender, demand)
            .then(onInput -> SinkRule.locate(Operators.asSink(sender).getConf(), onInput))
            .isProved();
  }

  /** A join in the same vertex may need as many tasks as its other input has. */
  private static boolean canTakeFirstGroups(Operator<?> aggregation, int k, PlanGraph graph) {
    Vertex vertex = graph.vertexOf(aggregation);
    boolean canLoseReducers =
        k <= MAX_GROUPS_FOR_ONE_REDUCER
            && ((aggregation.getNumParent() == 0
                    && graph.senders(aggregation).stream()
                        .allMatch(TieBreakRule::sendsOneRowOfEachGroup))
                || eachReducerExpects(k, aggregation, vertex))
            && vertex.operators.stream().noneMatch(other -> other.getConf() instanceof JoinDesc);
    return hasOneConsumer(aggregation)
        && !vertex.isMergeJoin()
        && (vertex.isSingleReducer() || canLoseReducers);
  }

  /**
   * Under {@code count(DISTINCT x)} a group can have any number of rows. One reducer for k groups
   * still loses nothing, if each of the several would have had that many.
   */
  private static boolean eachReducerExpects(int k, Operator<?> aggregation, Vertex vertex) {
    Statistics groups = aggregation.getStatistics();
    Integer reducers = ((ReduceWork) vertex.work).getNumReduceTasks();
    return groups == null || reducers == null || groups.getNumRows() >= (long) k * reducers;
  }

  /** Also once a Top N Key operator after it is gone. */
  private static boolean hasOneConsumer(Operator<?> operator) {
    List<? extends Operator<?>> children = operator.getChildOperators();
    return children.size() == 1
        && (!Operators.isTopNKey(children.get(0)) || hasOneConsumer(children.get(0)));
  }

  private static boolean sendsOneRowOfEachGroup(Operator<?> sink) {
    Operator<?> parent = Operators.parentPastTopNKeys(sink);
    return parent != null
        && Operators.isHashAggregation(parent)
        && Operators.asSink(sink).getConf().getDistinctColumnIndices().isEmpty();
  }
}
