package io.hivetopn.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.hivetopn.core.Bound;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** What a sink must send. The partition and the order are the first columns of its key, in full. */
final class KeptRows {
  final Bound bound;
  final List<ExprNodeDesc> partition;
  final List<SortKey> order;

  KeptRows(Bound bound, List<ExprNodeDesc> partition, List<SortKey> order) {
    this.bound = bound;
    this.partition = partition;
    this.order = order;
  }

  Demand demand() {
    List<ExprNodeDesc> varying =
        partition.stream().filter(key -> !Expressions.isConstant(key)).collect(toList());
    return new Demand(bound, varying, order, false);
  }

  /** For {@code EXPLAIN} and the log. */
  String describe(Operator<?> sink) {
    Demand demand = demand();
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
