package io.hivetopn.plan.demand;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;

/**
 * The rule for {@code ROLLUP}, {@code CUBE} and {@code GROUPING SETS}.
 *
 * <pre>
 * SELECT shop, day, sum(price) FROM sales GROUP BY ROLLUP (shop, day)
 * ORDER BY shop NULLS LAST, day NULLS LAST LIMIT 10
 * </pre>
 *
 * needs the rows of the first ten pairs. A row of a later pair also counts in totals, but those
 * have NULL in place of a key, and so come later still. It takes one set with all of the order's
 * keys to turn the ten pairs into ten groups.
 */
final class GroupingSetsRule {
  private GroupingSetsRule() {}

  static Outcome<Demand> apply(Operator<?> operator, Demand demand, Outcome<Demand> ifNoKey) {
    GroupByDesc aggregation = (GroupByDesc) operator.getConf();
    Outcome<Demand> needsAllRows = Outcome.refused(Reason.GROUPING_SETS);
    // A set has a bit for each key that it leaves out.
    List<Long> sets = aggregation.getListGroupingSets();
    long everNull = sets.stream().reduce(0L, (a, b) -> a | b);
    if (demand.assumesSorted
        || demand.showsSurplus
        || demand.group.stream()
            .map(key -> bitOf(key, aggregation))
            .anyMatch(bit -> bit == 0 || (bit & everNull) != 0)) {
      return needsAllRows;
    }
    int usable = 0;
    long used = 0;
    for (SortKey key : demand.order) {
      long bit = bitOf(key.expression, aggregation);
      if (bit == 0 && usable == 0) {
        return ifNoKey;
      }
      long withKey = used | bit;
      if (bit == 0
          || ((bit & everNull) != 0 && key.nullsFirst())
          || sets.stream().allMatch(set -> (set & withKey) != 0)) {
        break;
      }
      used = withKey;
      usable++;
    }
    return demand
        .onPrefix(usable, needsAllRows)
        .then(onKeys -> onKeys.through(operator, 0, needsAllRows));
  }

  /** Zero for anything but one of the user's keys: an aggregate, an expression, or the set's id. */
  private static long bitOf(ExprNodeDesc key, GroupByDesc aggregation) {
    int keys = aggregation.getGroupingSetPosition();
    int place =
        Expressions.isColumn(key)
            ? Getters.outputNames(aggregation).indexOf(((ExprNodeColumnDesc) key).getColumn())
            : -1;
    return place >= 0 && place < keys ? 1L << (keys - 1 - place) : 0;
  }
}
