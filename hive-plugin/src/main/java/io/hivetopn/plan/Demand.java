package io.hivetopn.plan;

import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/**
 * A proof about one point of a plan: of the rows that pass it, the answer needs only those within
 * the bound of their partition, by this order. Any of the others may be dropped, or not.
 */
final class Demand {
  final Bound bound;
  final List<ExprNodeDesc> partition;
  final List<SortKey> order;

  /**
   * Whether the proof holds only if rows reach this point in that order, as they must for a limit
   * or a window. The sink before it has to confirm that.
   */
  final boolean assumesSorted;

  /**
   * Whether a row beyond the bound can still reach the answer, and so must be right if it is kept.
   */
  final boolean showsSurplus;

  /** Whether a window will ask which of these rows are peers, and not only sort them. */
  final boolean findsPeers;

  private Demand(
      Bound bound,
      List<ExprNodeDesc> partition,
      List<SortKey> order,
      boolean assumesSorted,
      boolean showsSurplus,
      boolean findsPeers) {
    this.bound = bound;
    this.partition = partition;
    this.order = SortKey.effective(order, partition);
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

  static Demand ofWindow(Bound bound, List<ExprNodeDesc> partition, List<SortKey> order) {
    return new Demand(bound, partition, order, true, false, bound.policy().keepsTies());
  }

  Demand withKeys(List<ExprNodeDesc> newPartition, List<SortKey> newOrder) {
    return new Demand(bound, newPartition, newOrder, assumesSorted, showsSurplus, findsPeers);
  }

  /** Once a sink has confirmed the order. */
  Demand confirmed() {
    return new Demand(bound, partition, order, false, showsSurplus, findsPeers);
  }

  boolean isFirstRows() {
    return assumesSorted && partition.isEmpty() && order.isEmpty() && !bound.policy().keepsTies();
  }

  Demand atLeast(TiePolicy policy) {
    return new Demand(
        bound.atLeast(policy), partition, order, assumesSorted, showsSurplus, findsPeers);
  }

  /** The same demand on an operator's input, given what its output columns are made of. */
  Outcome<Demand> through(Map<String, ExprNodeDesc> sources, String reasonIfLost) {
    List<ExprNodeDesc> newPartition = new ArrayList<>();
    for (ExprNodeDesc key : partition) {
      ExprNodeDesc source = Expressions.substitute(key, sources);
      if (source == null || !Expressions.isRepeatable(source)) {
        return Outcome.refused(source == null ? reasonIfLost : notRepeatable(source));
      }
      newPartition.add(source);
    }
    List<SortKey> newOrder = new ArrayList<>();
    for (SortKey key : order) {
      ExprNodeDesc source = Expressions.substitute(key.expression, sources);
      if (source == null || !Expressions.isRepeatable(source)) {
        return withKeys(newPartition, newOrder)
            .cutShort(source == null ? reasonIfLost : notRepeatable(source));
      }
      newOrder.add(key.on(source));
    }
    return Outcome.of(withKeys(newPartition, newOrder));
  }

  /** The demand on only the first keys of the order. */
  Outcome<Demand> onPrefix(int keys, String reasonIfLost) {
    return keys == order.size()
        ? Outcome.of(this)
        : withKeys(partition, order.subList(0, keys)).cutShort(reasonIfLost);
  }

  /** What two consumers of the same rows need between them. */
  Outcome<Demand> union(Demand other) {
    if (!Expressions.groupAlike(partition, other.partition)
        || order.size() != other.order.size()
        || SortKey.commonPrefix(order, other.order) < order.size()
        || SortKey.commonPrefix(other.order, order) < order.size()) {
      return Outcome.refused("parts of the query that rank these rows differently share them");
    }
    return Outcome.of(
        new Demand(
            bound.union(other.bound),
            partition,
            order,
            assumesSorted || other.assumesSorted,
            showsSurplus || other.showsSurplus,
            findsPeers || other.findsPeers));
  }

  /** With the order's last keys gone, any row that ties on the rest may be the better one. */
  private Outcome<Demand> cutShort(String reasonIfLost) {
    return assumesSorted || order.isEmpty()
        ? Outcome.refused(reasonIfLost)
        : Outcome.of(atLeast(TiePolicy.ROWS_WITH_TIES));
  }

  static String notRepeatable(ExprNodeDesc key) {
    return "the key " + key.getExprString() + " is not deterministic";
  }
}
