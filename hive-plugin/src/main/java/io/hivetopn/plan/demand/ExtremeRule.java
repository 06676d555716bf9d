package io.hivetopn.plan.demand;

import static java.util.Arrays.asList;
import static java.util.Objects.requireNonNull;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotNull;
import org.jspecify.annotations.Nullable;

/**
 * The rule for groups that are ordered by their only aggregate, {@code max} descending or {@code
 * min} ascending.
 *
 * <pre>
 * SELECT shop, max(price) AS m FROM sales GROUP BY shop ORDER BY m DESC NULLS LAST LIMIT 10
 * </pre>
 *
 * needs no row below a price that ten shops have reached. A shop that loses its best row only falls
 * further behind, unless NULL comes first: of the prices 1 and NULL, dropping the 1 makes a winner.
 */
final class ExtremeRule {
  private ExtremeRule() {}

  static boolean matches(Operator<?> operator, Demand demand) {
    GroupByDesc aggregation = (GroupByDesc) operator.getConf();
    Extreme extreme = soleExtreme(aggregation);
    if (extreme == null
        || demand.assumesSorted
        || !demand.group.isEmpty()
        || demand.order.isEmpty()) {
      return false;
    }
    SortKey first = demand.order.get(0);
    // A dense_rank counts the distinct values of the aggregate, and not groups.
    return (demand.bound.policy() != TiePolicy.DISTINCT_KEYS || !demand.counted.isEmpty())
        && isAggregate(first.expression, operator)
        && first.isDescending() == (extreme == Extreme.MAX);
  }

  static Outcome<Demand> apply(Operator<?> operator, Demand demand, PlanGraph graph) {
    GroupByDesc aggregation = (GroupByDesc) operator.getConf();
    Extreme extreme = requireNonNull(soleExtreme(aggregation));
    ExprNodeDesc argument = argumentOf(aggregation);
    List<ExprNodeDesc> counted = new ArrayList<>();
    for (ExprNodeDesc key : demand.counted) {
      counted.add(ColumnLineage.onInput(key, operator, 0));
    }
    if (counted.isEmpty()) {
      counted.addAll(Getters.keys(aggregation));
    }
    if (counted.contains(null)
        || !counted.stream().allMatch(Expressions::isRepeatable)
        || !Expressions.isRepeatable(argument)
        || !Extreme.sortsAlike(argument)
        || Extreme.dependsOnFirstRow(argument, operator)
        || (operator instanceof VectorizationOperator
            && NarrowTypes.mayNotFit(argument, operator))) {
      return Outcome.refused(Reason.ORDERED_BY_AGGREGATE);
    }
    if (demand.order.get(0).nullsFirst() && !isNeverNull(argument, operator, graph)) {
      return Outcome.refused(Reason.NULL_AGGREGATE_FIRST, extreme.name().toLowerCase(Locale.ROOT));
    }
    return Outcome.of(Demand.ofBestRows(demand.bound.k(), counted, extreme.orderOf(argument)));
  }

  private static @Nullable Extreme soleExtreme(GroupByDesc aggregation) {
    return Getters.keys(aggregation).isEmpty() ? null : Extreme.ofSoleCall(aggregation);
  }

  static ExprNodeDesc argumentOf(GroupByDesc aggregation) {
    return Getters.arguments(Getters.calls(aggregation).get(0)).get(0);
  }

  private static boolean isAggregate(ExprNodeDesc key, Operator<?> aggregation) {
    return Expressions.isColumn(key)
        && ColumnLineage.of((ExprNodeColumnDesc) key, aggregation).kind == Origin.Kind.FUNCTION;
  }

  /** Whether a filter has removed the NULLs of an expression on the operator's input. */
  private static boolean isNeverNull(ExprNodeDesc value, Operator<?> operator, PlanGraph graph) {
    List<Operator<?>> producers = new ArrayList<>(graph.senders(operator));
    producers.addAll(operator.getParentOperators());
    return !producers.isEmpty()
        && producers.stream().allMatch(producer -> isNeverNullAfter(value, producer, graph));
  }

  private static boolean isNeverNullAfter(
      ExprNodeDesc value, Operator<?> producer, PlanGraph graph) {
    Object conf = producer.getConf();
    if (conf instanceof FilterDesc
        && Expressions.conjuncts(((FilterDesc) conf).getPredicate())
            .anyMatch(condition -> rejectsNull(condition, value))) {
      return true;
    }
    ExprNodeDesc source = null;
    if (conf instanceof GroupByDesc) {
      GroupByDesc aggregation = (GroupByDesc) conf;
      boolean isExtreme = soleExtreme(aggregation) != null && isAggregate(value, producer);
      source = isExtreme ? argumentOf(aggregation) : null;
    } else if (Operators.isRowByRow(producer) || producer.getIsReduceSink()) {
      source = ColumnLineage.onInput(value, producer, 0);
    }
    return source != null
        && Expressions.isRepeatable(source)
        && isNeverNull(source, producer, graph);
  }

  private static boolean rejectsNull(ExprNodeDesc condition, ExprNodeDesc value) {
    GenericUDF udf = Expressions.function(condition);
    boolean isStrict =
        udf != null
            && asList(
                    GenericUDFOPNotNull.class,
                    GenericUDFOPEqual.class,
                    GenericUDFOPNotEqual.class,
                    GenericUDFOPLessThan.class,
                    GenericUDFOPEqualOrLessThan.class,
                    GenericUDFOPGreaterThan.class,
                    GenericUDFOPEqualOrGreaterThan.class)
                .contains(udf.getClass());
    return isStrict && Expressions.contains(Expressions.children(condition), value);
  }
}
