package io.hivetopn.plan.demand;

import static java.util.Objects.requireNonNull;

import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/**
 * A proof about one point of a plan: of the rows that pass it, the answer needs only those within
 * the bound of their group, by this order. Any of the others may be dropped, or not.
 */
public final class Demand {
  public final Bound bound;
  public final List<ExprNodeDesc> group;
  public final List<SortKey> order;

  /**
   * Whether the proof holds only if rows reach this point in that order, as they must for a limit
   * or a window. The sink before it has to confirm that.
   */
  public final boolean assumesSorted;

  /**
   * Whether a row beyond the bound can still reach the answer, and so must be right if it is kept.
   * Under a plain {@code LIMIT 10} on several reducers, each returns the first ten that it gets.
   */
  final boolean showsSurplus;

  /** Whether a window will ask which of these rows are peers, and not only sort them. */
  public final boolean findsPeers;

  private Demand(
      Bound bound,
      List<ExprNodeDesc> group,
      List<SortKey> order,
      boolean assumesSorted,
      boolean showsSurplus,
      boolean findsPeers) {
    this.bound = bound;
    this.group = group;
    this.order = SortKey.effective(order, group);
    this.assumesSorted = assumesSorted;
    this.showsSurplus = showsSurplus;
    this.findsPeers = findsPeers;
  }

  /** The first k rows to arrive, whatever the sink before sorts them by. */
  static Demand firstRows(int k, boolean showsSurplus) {
    return new Demand(
        new Bound(TiePolicy.ROWS, k),
        Collections.emptyList(),
        Collections.emptyList(),
        true,
        showsSurplus,
        false);
  }

  static Demand ofWindow(Bound bound, List<ExprNodeDesc> group, List<SortKey> order) {
    return new Demand(bound, group, order, true, false, bound.policy().keepsTies());
  }

  Demand withKeys(List<ExprNodeDesc> newGroup, List<SortKey> newOrder) {
    return new Demand(bound, newGroup, newOrder, assumesSorted, showsSurplus, findsPeers);
  }

  /** Once a sink has confirmed the order. */
  Demand confirmed() {
    return new Demand(bound, group, order, false, showsSurplus, findsPeers);
  }

  boolean isFirstRows() {
    return assumesSorted && group.isEmpty() && order.isEmpty() && !bound.policy().keepsTies();
  }

  Demand atLeast(TiePolicy policy) {
    return new Demand(bound.atLeast(policy), group, order, assumesSorted, showsSurplus, findsPeers);
  }

  /**
   * The same demand on one input of an operator.
   *
   * @param ifLost the answer if the keys that it needs do not come from that input's rows
   */
  Outcome<Demand> through(Operator<?> operator, int input, Outcome<Demand> ifLost) {
    List<ExprNodeDesc> newGroup = new ArrayList<>();
    for (ExprNodeDesc key : group) {
      ExprNodeDesc source = ColumnLineage.onInput(key, operator, input);
      if (source == null || !Expressions.isRepeatable(source)) {
        return source == null ? ifLost : notRepeatable(source);
      }
      newGroup.add(source);
    }
    List<SortKey> newOrder = new ArrayList<>();
    for (SortKey key : order) {
      ExprNodeDesc source = ColumnLineage.onInput(key.expression, operator, input);
      if (source == null || !Expressions.isRepeatable(source)) {
        return withKeys(newGroup, newOrder)
            .cutShort(source == null ? ifLost : notRepeatable(source));
      }
      newOrder.add(key.on(source));
    }
    return Outcome.of(withKeys(newGroup, newOrder));
  }

  /** The demand on only the first keys of the order. */
  Outcome<Demand> onPrefix(int keys, Outcome<Demand> ifLost) {
    return keys == order.size()
        ? Outcome.of(this)
        : withKeys(group, order.subList(0, keys)).cutShort(ifLost);
  }

  /** What two consumers of the same rows need between them. */
  Outcome<Demand> union(Demand other) {
    if (!Expressions.groupAlike(group, other.group)
        || order.size() != other.order.size()
        || SortKey.commonPrefix(order, other.order) < order.size()
        || SortKey.commonPrefix(other.order, order) < order.size()) {
      return Outcome.refused(Reason.RANKED_DIFFERENTLY);
    }
    return Outcome.of(
        new Demand(
            bound.union(other.bound),
            group,
            order,
            assumesSorted || other.assumesSorted,
            showsSurplus || other.showsSurplus,
            findsPeers || other.findsPeers));
  }

  /** With b gone from {@code ORDER BY a, b}, any row that ties on a may be the better one. */
  private Outcome<Demand> cutShort(Outcome<Demand> ifLost) {
    return assumesSorted || order.isEmpty()
        ? ifLost
        : Outcome.of(atLeast(TiePolicy.ROWS_WITH_TIES));
  }

  static Outcome<Demand> notRepeatable(ExprNodeDesc key) {
    return Outcome.refused(
        Reason.NOT_DETERMINISTIC, requireNonNull(Expressions.unrepeatableCall(key)));
  }
}
