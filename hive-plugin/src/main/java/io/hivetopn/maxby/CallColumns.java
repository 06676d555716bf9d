package io.hivetopn.maxby;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFNamedStruct;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFStruct;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns that hold a call's arguments. Hive would build a struct row by row, so the
 * projection that does is made to give the fields instead.
 */
final class CallColumns {
  private final Operator<?> aggregation;

  /** Null unless the aggregation's input comes from a projection that only it uses. */
  private final @Nullable SelectDesc select;

  /** The projection as Hive's vectorizer is to see it. New columns come last. */
  private final List<ExprNodeDesc> projected = new ArrayList<>();

  private final List<String> names = new ArrayList<>();

  CallColumns(Operator<?> aggregation) {
    this.aggregation = aggregation;
    Operator<?> parent = requireNonNull(Operators.soleParent(aggregation));
    boolean projects =
        parent.getConf() instanceof SelectDesc
            && parent.getNumChild() == 1
            && !Operators.computedBy(parent).isEmpty();
    select = projects ? (SelectDesc) parent.getConf() : null;
    if (select != null) {
      projected.addAll(select.getColList());
      names.addAll(select.getOutputColumnNames());
    }
  }

  /** The names of the value and the key, or of the fields. Null if one is in no column. */
  @Nullable List<String> of(BestRowCall call) {
    if (!call.isOfStruct()) {
      return namesOf(call.arguments().subList(0, 2));
    }
    ExprNodeDesc struct = call.arguments().get(0);
    if (select == null || !Expressions.isColumn(struct)) {
      return namesOf(fieldsOf(struct));
    }
    String column = ((ExprNodeColumnDesc) struct).getColumn();
    List<ExprNodeDesc> fields = fieldsOf(select.getColList().get(names.indexOf(column)));
    if (fields.isEmpty() || !fields.stream().allMatch(Expressions::isRepeatable)) {
      return null;
    }
    if (!isUsedWhole(column)) {
      projected.set(names.indexOf(column), new ExprNodeConstantDesc(0));
    }
    List<String> added = new ArrayList<>();
    for (ExprNodeDesc field : fields) {
      added.add("_field" + names.size());
      names.add("_field" + names.size());
      projected.add(field);
    }
    return added;
  }

  /** Gives the projection its new columns, and returns the action that takes them back. */
  Runnable show() {
    SelectDesc changed = select;
    if (changed == null) {
      return () -> {};
    }
    List<ExprNodeDesc> oldColumns = changed.getColList();
    List<String> oldNames = changed.getOutputColumnNames();
    changed.setColList(projected);
    changed.setOutputColumnNames(names);
    return () -> {
      changed.setColList(oldColumns);
      changed.setOutputColumnNames(oldNames);
    };
  }

  private boolean isUsedWhole(String column) {
    GroupByDesc desc = (GroupByDesc) aggregation.getConf();
    List<ExprNodeDesc> uses = new ArrayList<>(Getters.keys(desc));
    for (AggregationDesc call : Getters.calls(desc)) {
      if (!BestRowCall.isMaxOrMin(call) || !Expressions.isColumn(Getters.arguments(call).get(0))) {
        uses.addAll(Getters.arguments(call));
      }
    }
    return uses.stream().flatMap(Expressions::columns).anyMatch(column::equals);
  }

  /** None unless the struct is built by this very expression. */
  private static List<ExprNodeDesc> fieldsOf(ExprNodeDesc struct) {
    GenericUDF udf = Expressions.function(struct);
    List<ExprNodeDesc> arguments = Expressions.children(struct);
    if (udf instanceof GenericUDFNamedStruct) {
      return IntStream.range(0, arguments.size() / 2)
          .mapToObj(field -> arguments.get(2 * field + 1))
          .collect(toList());
    }
    return udf instanceof GenericUDFStruct ? arguments : emptyList();
  }

  private static @Nullable List<String> namesOf(List<ExprNodeDesc> columns) {
    return !columns.isEmpty() && columns.stream().allMatch(Expressions::isColumn)
        ? columns.stream().flatMap(Expressions::columns).collect(toList())
        : null;
  }
}
