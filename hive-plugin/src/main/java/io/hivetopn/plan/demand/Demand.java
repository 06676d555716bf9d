package io.hivetopn.plan.demand;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.jspecify.annotations.Nullable;

/**
 * A proof about one point of a plan: of the rows that pass it, the answer needs only those within
 * the bound of their group, by this order. Any of the others may be dropped, or not.
 */
public final class Demand {
  public final Bound bound;
  public final List<ExprNodeDesc> group;
  public final List<SortKey> order;

  /**
   * Under {@code GROUP BY shop ORDER BY max(price) DESC}, the keys {@code shop}: k then counts
   * their distinct values, each placed by its best row. Otherwise empty.
   */
  public final List<ExprNodeDesc> counted;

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
      List<ExprNodeDesc> counted,
      boolean assumesSorted,
      boolean showsSurplus,
      boolean findsPeers) {
    this.bound = bound;
    this.group = group;
    this.order = SortKey.effective(order, group);
    this.counted = counted;
    this.assumesSorted = assumesSorted;
    this.showsSurplus = showsSurplus;
    this.findsPeers = findsPeers;
  }

  /** The first k rows to arrive, whatever the sink before sorts them by. */
  static Demand firstRows(int k, boolean showsSurplus) {
    Bound bound = new Bound(TiePolicy.ROWS, k);
    return new Demand(bound, emptyList(), emptyList(), emptyList(), true, showsSurplus, false);
  }

  /** On rows that have to arrive in this order. */
  static Demand ofSorted(Bound bound, List<ExprNodeDesc> group, List<SortKey> order) {
    return new Demand(bound, group, order, emptyList(), true, false, false);
  }

  static Demand ofWindow(Bound bound, List<ExprNodeDesc> group, List<SortKey> order) {
    return new Demand(bound, group, order, emptyList(), true, false, bound.policy().keepsTies());
  }

  /** The rows that give k values of the counted keys their best place in the order. */
  static Demand ofBestRows(int k, List<ExprNodeDesc> counted, SortKey order) {
    Bound bound = new Bound(TiePolicy.DISTINCT_KEYS, k);
    return new Demand(bound, emptyList(), singletonList(order), counted, false, false, false);
  }

  Demand withKeys(List<ExprNodeDesc> newGroup, List<SortKey> newOrder) {
    return new Demand(bound, newGroup, newOrder, counted, assumesSorted, showsSurplus, findsPeers);
  }

  /** Once a sink has confirmed the order, or where the proof never rested on it. */
  Demand confirmed() {
    return new Demand(bound, group, order, counted, false, showsSurplus, findsPeers);
  }

  boolean isFirstRows() {
    return assumesSorted && group.isEmpty() && order.isEmpty() && !bound.policy().keepsTies();
  }

  Demand atLeast(TiePolicy policy) {
    return new Demand(
        bound.atLeast(policy), group, order, counted, assumesSorted, showsSurplus, findsPeers);
  }

  /**
   * The same demand on one input of an operator.
   *
   * @param ifLost the answer if the keys that it needs do not come from that input's rows
   */
  Outcome<Demand> through(Operator<?> operator, int input, Outcome<Demand> ifLost) {
    return restate(key -> ColumnLineage.onInput(key, operator, input), ifLost);
  }

  /** The demand on those of its keys that are plain columns, or constants. */
  public Outcome<Demand> onColumns() {
    return restate(
        key -> Expressions.isComputed(key) ? null : key, Outcome.refused(Reason.OTHER_ORDER));
  }

  private Outcome<Demand> restate(
      Function<ExprNodeDesc, @Nullable ExprNodeDesc> sourceOf, Outcome<Demand> ifLost) {
    List<ExprNodeDesc> all = new ArrayList<>(group);
    all.addAll(counted);
    order.forEach(key -> all.add(key.expression));
    List<ExprNodeDesc> sources = new ArrayList<>();
    Outcome<Demand> lost = ifLost;
    for (ExprNodeDesc key : all) {
      ExprNodeDesc source = sourceOf.apply(key);
      if (source == null || !Expressions.isRepeatable(source)) {
        lost = source == null ? ifLost : notRepeatable(source);
        break;
      }
      sources.add(source);
    }
    int orderFrom = group.size() + counted.size();
    if (sources.size() < orderFrom) {
      return lost;
    }
    List<SortKey> newOrder = new ArrayList<>();
    for (int i = orderFrom; i < sources.size(); i++) {
      newOrder.add(order.get(i - orderFrom).on(sources.get(i)));
    }
    Demand restated =
        new Demand(
            bound,
            sources.subList(0, group.size()),
            newOrder,
            sources.subList(group.size(), orderFrom),
            assumesSorted,
            showsSurplus,
            findsPeers);
    return sources.size() == all.size() ? Outcome.of(restated) : restated.cutShort(lost);
  }

  /** The demand on only the first keys of the order. */
  public Outcome<Demand> onPrefix(int keys, Outcome<Demand> ifLost) {
    return keys == order.size()
        ? Outcome.of(this)
        : withKeys(group, order.subList(0, keys)).cutShort(ifLost);
  }

  /** What two consumers of the same rows need between them. */
  Outcome<Demand> union(Demand other) {
    if (!Expressions.groupAlike(group, other.group)
        || !Expressions.groupAlike(counted, other.counted)
        || counted.isEmpty() != other.counted.isEmpty()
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
            counted,
            assumesSorted || other.assumesSorted,
            showsSurplus || other.showsSurplus,
            findsPeers || other.findsPeers));
  }

  /**
   * Such as "keeps 3 rows per shop, by price DESC NULLS FIRST", for a demand on the operator's
   * input.
   */
  public String describe(Operator<?> operator, ColumnNames names) {
    Function<List<ExprNodeDesc>, String> list =
        keys -> keys.stream().map(key -> names.of(key, operator)).collect(joining(", "));
    String orderKeys =
        order.stream()
            .map(key -> key.describe(names.of(key.expression, operator)))
            .collect(joining(", "));
    return "keeps "
        + (counted.isEmpty()
            ? bound
            : "the best rows of "
                + bound.k()
                + (bound.k() == 1 ? " value of " : " values of ")
                + list.apply(counted))
        + (group.isEmpty() ? "" : " per " + list.apply(group))
        + (order.isEmpty() ? "" : (group.isEmpty() ? " by " : ", by ") + orderKeys);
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
