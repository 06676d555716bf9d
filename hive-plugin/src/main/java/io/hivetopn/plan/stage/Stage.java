package io.hivetopn.plan.stage;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import io.hivetopn.key.BatchKeys;
import io.hivetopn.key.KeySpec;
import io.hivetopn.plan.demand.KeptRows;
import io.hivetopn.plan.demand.SortKey;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Sinks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkDesc;
import org.jspecify.annotations.Nullable;

/** A point before an operator at which rows are tested, with the keys as they are there. */
public final class Stage {
  public final Operator<?> operator;

  /** With directions, because a row's group is named by its bytes, which DESC inverts. */
  public final List<SortKey> group;

  public final List<SortKey> order;

  /** Where the stage finds them. Null for a sink that takes its rows one by one. */
  public final @Nullable BatchKeys keys;

  /**
   * What a filter here evaluates: the keys in row mode, and else the vector expressions for them.
   */
  public final List<?> expressions;

  private Stage(
      Operator<?> operator,
      List<SortKey> group,
      List<SortKey> order,
      @Nullable BatchKeys keys,
      List<?> expressions) {
    this.operator = operator;
    this.group = group;
    this.order = order;
    this.keys = keys;
    this.expressions = expressions;
  }

  public static Stage ofSink(Operator<ReduceSinkDesc> sink, KeptRows kept) {
    ReduceSinkDesc desc = sink.getConf();
    VectorReduceSinkDesc vectorDesc = Sinks.nativeVectorDesc(sink);
    BatchKeys keys =
        vectorDesc == null
            ? null
            : BatchKeys.of(
                desc, vectorDesc.getVectorReduceSinkInfo(), kept.group.size(), kept.order.size());
    List<SortKey> group = SortKey.listOf(kept.group, desc.getOrder(), desc.getNullOrder());
    return new Stage(sink, group, kept.order, keys, emptyList());
  }

  /**
   * A filter before the operator, which reads the whole group and as much of the order as it can.
   * Null if that is too little to drop a row.
   */
  public static @Nullable Stage filterBefore(
      Operator<?> operator, List<SortKey> group, List<SortKey> order) {
    // A filter is never the first of its vertex, whichever of Hive's own operators are removed.
    if (Operators.parentPastTopNKeys(operator) == null) {
      return null;
    }
    KeyAccess access = new KeyAccess(operator);
    List<KeySpec> groupKeys = new ArrayList<>();
    for (SortKey key : group) {
      // A batch's group is named without its constants, and a row's with them.
      if (!(operator instanceof VectorizationOperator && Expressions.isConstant(key.expression))) {
        groupKeys.add(access.find(key));
      }
    }
    List<KeySpec> orderKeys = new ArrayList<>();
    for (SortKey key : order) {
      KeySpec found = access.find(key);
      if (found == null) {
        break;
      }
      orderKeys.add(found);
    }
    if (groupKeys.contains(null)
        || (orderKeys.isEmpty() && (groupKeys.isEmpty() || !order.isEmpty()))) {
      return null;
    }
    return new Stage(
        operator,
        group,
        order.subList(0, orderKeys.size()),
        new BatchKeys(groupKeys, orderKeys),
        access.expressions());
  }

  public boolean takesBatches() {
    return keys != null && operator instanceof VectorizationOperator;
  }

  /** Whether Hive turns batches into rows for it. */
  public boolean isSlowVectorSink() {
    return keys == null && operator instanceof VectorizationOperator;
  }

  /** The group, and then the order. */
  public List<ExprNodeDesc> keyExpressions() {
    return Stream.concat(group.stream(), order.stream())
        .map(key -> key.expression)
        .collect(toList());
  }
}
