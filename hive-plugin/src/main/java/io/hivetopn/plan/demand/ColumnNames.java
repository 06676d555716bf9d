package io.hivetopn.plan.demand;

import static java.util.Arrays.asList;
import static java.util.stream.Collectors.joining;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.jspecify.annotations.Nullable;

/**
 * Spells an expression with the columns of the user's tables: {@code sum(price)}, not {@code
 * _col1}.
 */
public final class ColumnNames {
  /** A key that is built in steps, each using the last twice, doubles in length with each. */
  private static final int MAX_LENGTH = 200;

  private final PlanGraph graph;
  private final Map<List<Object>, String> known = new HashMap<>();

  public ColumnNames(PlanGraph graph) {
    this.graph = graph;
  }

  /** Of an expression on the operator's input. */
  public String of(ExprNodeDesc expression, Operator<?> operator) {
    String name = onOutput(expression, graph.producer(operator, Operators.streamedInput(operator)));
    // In a branch of a union, "0 AS src" is a number, and a vectorized plan has lost its alias.
    return name.matches("-?\\d+L?") ? "the constant " + name : name;
  }

  private String onOutput(ExprNodeDesc expression, @Nullable Operator<?> producer) {
    ExprNodeDesc named =
        Expressions.replaceColumns(
            expression,
            column ->
                new ExprNodeColumnDesc(column.getTypeInfo(), name(column, producer), null, false));
    String text = (named == null ? expression : named).getExprString();
    return text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "..." : text;
  }

  private String name(ExprNodeColumnDesc column, @Nullable Operator<?> producer) {
    if (producer == null) {
      return column.getColumn();
    }
    List<Object> key = asList(producer, column.getColumn());
    String name = known.get(key);
    if (name == null) {
      name = follow(column, producer);
      known.put(key, name);
    }
    return name;
  }

  private String follow(ExprNodeColumnDesc column, Operator<?> producer) {
    if (isGroupingSetId(column, producer)) {
      return "grouping__id";
    }
    Origin origin = ColumnLineage.of(column, producer);
    Operator<?> input = graph.producer(producer, origin.input);
    String arguments =
        origin.expressions.stream()
            .map(argument -> onOutput(argument, input))
            .collect(joining(", "));
    switch (origin.kind) {
      case ROW:
        return arguments;
      case FUNCTION:
        boolean countsRows = origin.function.equals("count") && arguments.isEmpty();
        return origin.function.isEmpty()
            ? arguments
            : origin.function + "(" + (countsRows ? "*" : arguments) + ")";
      case SOURCE:
        // On MapReduce, a scan may read what the job before it wrote.
        return name(column, input);
      default:
        return alias(column, producer);
    }
  }

  /** In the plan, a constant stands for it. */
  private static boolean isGroupingSetId(ExprNodeColumnDesc column, Operator<?> producer) {
    if (!(producer.getConf() instanceof GroupByDesc)) {
      return false;
    }
    GroupByDesc aggregation = (GroupByDesc) producer.getConf();
    return aggregation.isGroupingSetsPresent()
        && !aggregation.pruneGroupingSetId()
        && Getters.outputNames(aggregation).indexOf(column.getColumn())
            == aggregation.getGroupingSetPosition();
  }

  /** The name that the query gave a column, if Hive has kept it. */
  private static String alias(ExprNodeColumnDesc column, Operator<?> producer) {
    ColumnInfo info =
        producer.getSchema() == null
            ? null
            : producer.getSchema().getColumnInfo(column.getColumn());
    return info == null || info.getAlias() == null ? column.getColumn() : info.getAlias();
  }
}
