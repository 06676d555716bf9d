package io.hivetopn.plan.demand;

import static java.util.stream.Collectors.toList;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.TiePolicy;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;

/**
 * The rule for {@code GROUP BY}.
 *
 * <pre>
 * SELECT shop, sum(price) FROM sales GROUP BY shop ORDER BY shop LIMIT 10
 * </pre>
 *
 * needs every row of the first ten distinct shops. Later shops may come out with rows missing, but
 * their keys keep them behind those ten.
 */
final class AggregationRule {
  private AggregationRule() {}

  static Outcome<Demand> apply(Operator<?> operator, Demand demand, PlanGraph graph) {
    GroupByDesc aggregation = (GroupByDesc) operator.getConf();

    // A hash table returns its groups in any order.
    if (demand.assumesSorted && aggregation.getMode() == GroupByDesc.Mode.HASH) {
      return Outcome.refused(Reason.BEFORE_THE_LIMIT, Operators.inSql(operator));
    }
    // Under GROUP BY shop LIMIT 2, the second reducer's first shop may be one that some tasks kept
    // and others dropped. Its sum would come out too low (HIVE-24579).
    if (demand.showsSurplus && aggregation.isAggregate()) {
      return Outcome.refused(Reason.LIMIT_IN_EACH_REDUCER);
    }
    Outcome<Demand> needsAllRows = Outcome.refused(Reason.ORDERED_BY_AGGREGATE);
    if (ExtremeRule.matches(operator, demand)) {
      return ExtremeRule.apply(operator, demand, graph);
    }
    if (!demand.counted.isEmpty()) {
      return needsAllRows;
    }
    Outcome<Demand> onKeys;
    if (aggregation.isGroupingSetsPresent()) {
      onKeys = GroupingSetsRule.apply(operator, demand, needsAllRows);
    } else if (demand.isFirstRows()) {
      List<SortKey> order =
          Getters.keys(aggregation).stream().map(SortKey::inAnyDirection).collect(toList());
      onKeys = Outcome.of(demand.withKeys(demand.group, order));
    } else {
      onKeys = demand.through(operator, 0, needsAllRows);
    }
    return onKeys.then(
        d -> d.order.isEmpty() ? needsAllRows : Outcome.of(d.atLeast(TiePolicy.DISTINCT_KEYS)));
  }
}
