package io.hivetopn.plan.demand;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.jspecify.annotations.Nullable;

/**
 * The rule for a limit above a window, in an order that agrees with the window's.
 *
 * <pre>
 * SELECT shop, price, rank() OVER (PARTITION BY shop ORDER BY price) FROM sales
 * ORDER BY shop, price LIMIT 5
 * </pre>
 *
 * needs the first five rows by (shop, price), with their ties: the rows before any of them in its
 * shop are among those five, so their ranks are right. Under {@code ORDER BY price}, or by the rank
 * alone, it needs the first five of each shop.
 */
final class WindowLimitRule {
  private WindowLimitRule() {}

  static Outcome<Demand> apply(Window window, Demand demand) {
    Outcome<Demand> needsAllRows = Outcome.refused(Reason.NO_RANK_FILTER);
    List<SortKey> within = SortKey.effective(window.order, window.group);
    // A row beyond the bound has a wrong rank.
    if (demand.showsSurplus
        || !demand.counted.isEmpty()
        || !demand.group.stream().allMatch(key -> Expressions.contains(window.group, key))
        || ordersTwiceByOneKey(window)) {
      return needsAllRows;
    }
    if (demand.assumesSorted) {
      return demand.isFirstRows() ? inOrderOfArrival(window, demand.bound) : needsAllRows;
    }

    int leading = 0;
    List<ExprNodeDesc> settled = new ArrayList<>(demand.group);
    while (leading < demand.order.size()
        && Expressions.contains(window.group, demand.order.get(leading).expression)) {
      settled.add(demand.order.get(leading++).expression);
    }
    List<SortKey> rest = demand.order.subList(leading, demand.order.size());
    TiePolicy ranked = rest.isEmpty() ? null : policyOfRank(rest.get(0), window);
    List<SortKey> shared =
        ranked != null ? within : within.subList(0, SortKey.commonPrefix(rest, within));
    Bound bound = demand.bound.atLeast(ranked != null ? ranked : TiePolicy.ROWS_WITH_TIES);
    boolean keepsGroupsTogether = Expressions.groupAlike(settled, window.group);
    List<SortKey> order =
        new ArrayList<>(demand.order.subList(0, keepsGroupsTogether ? leading : 0));
    order.addAll(shared);
    if (order.isEmpty()) {
      return needsAllRows;
    }
    List<ExprNodeDesc> group = keepsGroupsTogether ? demand.group : window.group;
    return window.rowsRead(bound).map(read -> Demand.ofWindow(read, group, order).confirmed());
  }

  /** For a limit in the window's own reducer, which takes the rows as the window gives them. */
  private static Outcome<Demand> inOrderOfArrival(Window window, Bound bound) {
    List<SortKey> order = window.group.stream().map(SortKey::inAnyDirection).collect(toList());
    order.addAll(window.order);
    return window.rowsRead(bound).map(read -> Demand.ofWindow(read, emptyList(), order));
  }

  /** What the ranking function counts, if the key is one in ascending order. */
  private static @Nullable TiePolicy policyOfRank(SortKey key, Window window) {
    WindowFunctionDef function = window.functionOf(key.expression);
    return function == null || key.isDescending() ? null : WindowFunctions.policyOf(function);
  }

  /** Hive then sorts by the later direction, and no sink is asked to confirm the order here. */
  private static boolean ordersTwiceByOneKey(Window window) {
    long varying =
        window.order.stream().filter(key -> !Expressions.isConstant(key.expression)).count();
    return SortKey.effective(window.order, emptyList()).size() < varying;
  }
}
