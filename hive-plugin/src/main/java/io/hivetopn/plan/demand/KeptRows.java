package io.hivetopn.plan.demand;

import static java.util.stream.Collectors.toList;

import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.store.Bound;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** What a sink must send. The group and the order are the first columns of its key, in full. */
public final class KeptRows {
  public final Bound bound;
  public final List<ExprNodeDesc> group;
  public final List<SortKey> order;

  private final Demand demand;

  KeptRows(Demand met, List<ExprNodeDesc> group, List<SortKey> order) {
    bound = met.bound;
    this.group = group;
    this.order = order;
    List<ExprNodeDesc> varying =
        group.stream().filter(key -> !Expressions.isConstant(key)).collect(toList());
    demand = met.withKeys(varying, order).confirmed();
  }

  /** The same, as a demand on the sink's input. */
  public Demand demand() {
    return demand;
  }
}
