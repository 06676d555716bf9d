package io.hivetopn.firstpass;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.demand.ColumnLineage;
import io.hivetopn.plan.demand.Origin;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.jspecify.annotations.Nullable;

/**
 * The operators from a map vertex's hash aggregation to the aggregation whose groups are ranked.
 * They only group, project and shuffle, so each of the last one's groups depends on its own rows
 * alone.
 *
 * <pre>
 * GROUP BY page ──> sink ──> GROUP BY page
 * GROUP BY page, user ──> sink ──> GROUP BY page, user ──> GROUP BY page          for count(DISTINCT user)
 * </pre>
 */
final class AggregationPath {
  /** One of an aggregation's functions. */
  static final class Call {
    final Operator<?> aggregation;
    final int place;

    private Call(Operator<?> aggregation, ExprNodeColumnDesc output) {
      GroupByDesc desc = (GroupByDesc) aggregation.getConf();
      this.aggregation = aggregation;
      place = Getters.outputNames(desc).indexOf(output.getColumn()) - Getters.keys(desc).size();
    }

    AggregationDesc desc() {
      return Getters.calls((GroupByDesc) aggregation.getConf()).get(place);
    }
  }

  final Operator<?> first;

  /** From the last back to the first. */
  private final List<Operator<?>> operators;

  private AggregationPath(List<Operator<?>> operators) {
    this.operators = operators;
    first = operators.get(operators.size() - 1);
  }

  /** Null if anything else stands before the aggregation, or shares its rows. */
  static @Nullable AggregationPath endingAt(Operator<?> last, PlanGraph graph) {
    List<Operator<?>> operators = new ArrayList<>();
    Operator<?> operator = last;
    while (operator != null && keepsGroupsApart(operator)) {
      operators.add(operator);
      if (graph.vertexOf(operator).work instanceof MapWork && !operator.getIsReduceSink()) {
        return Operators.isHashAggregation(operator) ? new AggregationPath(operators) : null;
      }
      boolean hasOneInput = graph.senders(operator).size() <= 1 && operator.getNumParent() <= 1;
      Operator<?> producer = hasOneInput ? graph.producer(operator, 0) : null;
      operator = producer != null && graph.consumers(producer).size() == 1 ? producer : null;
    }
    return null;
  }

  private static boolean keepsGroupsApart(Operator<?> operator) {
    Object conf = operator.getConf();
    if (conf instanceof GroupByDesc) {
      return !((GroupByDesc) conf).isGroupingSetsPresent()
          && EnumSet.of(
                  GroupByDesc.Mode.HASH, GroupByDesc.Mode.MERGEPARTIAL, GroupByDesc.Mode.COMPLETE)
              .contains(((GroupByDesc) conf).getMode());
    }
    return operator.getIsReduceSink()
        || (conf instanceof SelectDesc && Operators.isRepeatableRowByRow(operator));
  }

  /** The first aggregation's key that reaches the operator unchanged as this input; or null. */
  @Nullable ExprNodeDesc sourceOf(ExprNodeDesc input, Operator<?> operator) {
    ExprNodeDesc source = input;
    for (Operator<?> earlier : before(operator)) {
      source =
          source == null || Expressions.isComputed(source)
              ? null
              : ColumnLineage.onInput(source, earlier, 0);
    }
    return source;
  }

  /** The sources of the keys by which the operator's input has been grouped. */
  Stream<@Nullable ExprNodeDesc> keysBefore(Operator<?> operator) {
    return before(operator).stream()
        .filter(earlier -> earlier.getConf() instanceof GroupByDesc)
        .limit(1)
        .flatMap(
            earlier ->
                Getters.keys((GroupByDesc) earlier.getConf()).stream()
                    .map(key -> sourceOf(key, earlier)));
  }

  /**
   * The call that computes an output of the last aggregation, and that later ones only merge; or
   * null.
   */
  @Nullable Call callBehind(ExprNodeDesc output) {
    ExprNodeDesc value = output;
    for (Operator<?> operator : operators) {
      if (!Expressions.isColumn(value)) {
        return null;
      }
      Origin origin = ColumnLineage.of((ExprNodeColumnDesc) value, operator);
      if (!origin.function.isEmpty()) {
        return new Call(operator, (ExprNodeColumnDesc) value);
      }
      // A key of a later aggregation is no aggregate of its groups, whatever it was before.
      if (origin.expressions.isEmpty()
          || (operator.getConf() instanceof GroupByDesc && origin.kind != Origin.Kind.FUNCTION)) {
        return null;
      }
      value = origin.expressions.get(0);
    }
    return null;
  }

  private List<Operator<?>> before(Operator<?> operator) {
    return operators.subList(operators.indexOf(operator) + 1, operators.size());
  }
}
