package io.hivetopn.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.hivetopn.store.Bound;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** What a sink must send. The partition and the order are the first columns of its key, in full. */
final class KeptRows {
  final Bound bound;
  final List<ExprNodeDesc> partition;
  final List<SortKey> order;

  private final Demand demand;

  KeptRows(Demand met, List<ExprNodeDesc> partition, List<SortKey> order) {
    bound = met.bound;
    this.partition = partition;
    this.order = order;
    List<ExprNodeDesc> varying =
        partition.stream().filter(key -> !Expressions.isConstant(key)).collect(toList());
    demand = met.withKeys(varying, order).confirmed();
  }

  /** The same, as a demand on the sink's input. */
  Demand demand() {
    return demand;
  }

  /** For {@code EXPLAIN} and the log. */
  String describe(Operator<?> sink) {
    String partitionKeys =
        demand.partition.stream()
            .map(key -> Projections.traceBack(key, sink).getExprString())
            .collect(joining(", "));
    String orderKeys =
        demand.order.stream()
            .map(key -> key.on(Projections.traceBack(key.expression, sink)).toString())
            .collect(joining(", "));
    return "keeps "
        + bound
        + (partitionKeys.isEmpty() ? "" : " per " + partitionKeys)
        + (orderKeys.isEmpty() ? "" : " by " + orderKeys);
  }
}
