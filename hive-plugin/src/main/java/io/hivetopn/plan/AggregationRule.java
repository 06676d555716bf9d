package io.hivetopn.plan;

import static java.util.stream.Collectors.toList;

import io.hivetopn.compat.Getters;
import io.hivetopn.store.TiePolicy;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;

/**
 * The rule for {@code GROUP BY}: the first k groups need every row of the first k distinct keys.
 * Later groups may come out incomplete, but their keys keep them behind those k.
 */
final class AggregationRule {
  private static final String NEEDS_ALL_ROWS = "the order depends on an aggregate of all the rows";

  private AggregationRule() {}

  static Outcome<Demand> apply(GroupByDesc aggregation, Demand demand) {
    List<ExprNodeDesc> keys = Getters.keys(aggregation);
    if (aggregation.isGroupingSetsPresent()) {
      return Outcome.refused("ROLLUP, CUBE and GROUPING SETS count each row in several groups");
    }
    if (demand.assumesSorted && aggregation.getMode() == GroupByDesc.Mode.HASH) {
      return Outcome.refused("another aggregation comes between this shuffle and the limit");
    }
    if (demand.showsSurplus && aggregation.isAggregate()) {
      return Outcome.refused(
          "each of several reducers applies the limit, and could return a group that some tasks have dropped; ORDER BY makes it one");
    }
    Outcome<Demand> onKeys;
    if (demand.isFirstRows()) {
      List<SortKey> order = keys.stream().map(SortKey::inAnyDirection).collect(toList());
      onKeys = Outcome.of(demand.withKeys(demand.partition, order));
    } else {
      // The id of a grouping set is the last key, and is not always among the outputs.
      int outputKeys = keys.size() - (aggregation.pruneGroupingSetId() ? 1 : 0);
      List<String> names = Getters.outputNames(aggregation).subList(0, outputKeys);
      onKeys = demand.through(Expressions.byName("", names, keys), NEEDS_ALL_ROWS);
    }
    return onKeys.then(
        d ->
            d.order.isEmpty()
                ? Outcome.refused(NEEDS_ALL_ROWS)
                : Outcome.of(d.atLeast(TiePolicy.DISTINCT_KEYS)));
  }
}
