package io.hivetopn.plan.demand;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.DummyStoreDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.ForwardDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.HashTableDummyDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.LateralViewForwardDesc;
import org.apache.hadoop.hive.ql.plan.LateralViewJoinDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.plan.UnionDesc;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.jspecify.annotations.Nullable;

/**
 * Follows a column back through one operator. Hive renames columns at each: {@code price} becomes
 * {@code _col2} in a projection, and {@code KEY.reducesinkkey0} after a shuffle.
 *
 * <p>This says where values come from, and nothing of which rows there are. That an outer join or a
 * {@code ROLLUP} adds rows with NULL in a column is for the operator's rule to mind.
 */
public final class ColumnLineage {
  /** The argument of a {@code DISTINCT} aggregate, as in {@code KEY._col1:0._col0}. */
  private static final Pattern DISTINCT_ARGUMENT =
      Pattern.compile("KEY\\.\\w+:(\\d+)\\._col(\\d+)");

  private ColumnLineage() {}

  /** An expression on the output, restated on one row of an input; null if it needs more. */
  public static @Nullable ExprNodeDesc onInput(
      ExprNodeDesc expression, Operator<?> operator, int input) {
    return Expressions.replaceColumns(
        expression,
        column -> {
          Origin origin = of(column, operator);
          return origin.kind == Origin.Kind.ROW && origin.input == input
              ? origin.expressions.get(0)
              : null;
        });
  }

  public static Origin of(ExprNodeColumnDesc column, Operator<?> operator) {
    Object conf = operator.getConf();
    String name = column.getColumn();
    if (conf instanceof TableScanDesc || conf instanceof HashTableDummyDesc) {
      return Origin.SOURCE;
    }
    if (conf instanceof SelectDesc && !((SelectDesc) conf).isSelStarNoCompute()) {
      SelectDesc select = (SelectDesc) conf;
      return at(select.getOutputColumnNames().indexOf(name), select.getColList(), 0);
    }
    if (conf instanceof ReduceSinkDesc) {
      // A map join names its small table's columns as they are before the broadcast.
      return name.matches("(KEY|VALUE)\\..*")
          ? ofSink(name, (ReduceSinkDesc) conf)
          : Origin.row(column, 0);
    }
    if (conf instanceof GroupByDesc) {
      return ofAggregation(name, (GroupByDesc) conf);
    }
    if (conf instanceof JoinDesc) {
      return ofJoin(name, (JoinDesc) conf);
    }
    if (conf instanceof LateralViewJoinDesc) {
      return ofLateralView(column, operator);
    }
    if (Operators.isWindow(operator)) {
      return ofWindow(column, Operators.windowOf(operator));
    }
    return keepsNames(operator) ? Origin.row(column, 0) : Origin.UNKNOWN;
  }

  private static boolean keepsNames(Operator<?> operator) {
    Object conf = operator.getConf();
    return Operators.isRowByRow(operator)
        || conf instanceof LimitDesc
        || conf instanceof ForwardDesc
        || conf instanceof LateralViewForwardDesc
        || conf instanceof FileSinkDesc
        || conf instanceof UnionDesc
        || conf instanceof DummyStoreDesc;
  }

  private static Origin ofSink(String name, ReduceSinkDesc sink) {
    Matcher distinct = DISTINCT_ARGUMENT.matcher(name);
    if (distinct.matches()) {
      List<Integer> keys = sink.getDistinctColumnIndices().get(Integer.parseInt(distinct.group(1)));
      return at(keys.get(Integer.parseInt(distinct.group(2))), Getters.keys(sink), 0);
    }
    String field = name.substring(name.indexOf('.') + 1);
    return name.startsWith("KEY.")
        ? at(Getters.keyNames(sink).indexOf(field), Getters.keys(sink), 0)
        : at(Getters.valueNames(sink).indexOf(field), Getters.values(sink), 0);
  }

  private static Origin ofAggregation(String name, GroupByDesc aggregation) {
    int place = Getters.outputNames(aggregation).indexOf(name);
    // The id of a grouping set is the last key, and is not always among the outputs.
    int keys = Getters.keys(aggregation).size() - (aggregation.pruneGroupingSetId() ? 1 : 0);
    if (place < keys) {
      return at(place, Getters.keys(aggregation), 0);
    }
    AggregationDesc call = Getters.calls(aggregation).get(place - keys);
    boolean merges =
        !call.getDistinct()
            && (call.getMode() == GenericUDAFEvaluator.Mode.PARTIAL2
                || call.getMode() == GenericUDAFEvaluator.Mode.FINAL);
    return Origin.function(merges ? "" : call.getGenericUDAFName(), Getters.arguments(call));
  }

  /**
   * Under {@code STREAMTABLE}, MapReduce gives the sinks of a join other tags, but leaves its
   * columns and its kind as they were. Tag 0 may then be the right side of a {@code LEFT JOIN}.
   */
  static boolean isReordered(JoinDesc join) {
    Byte[] tags = join.getTagOrder();
    return IntStream.range(0, tags.length).anyMatch(place -> tags[place] != place);
  }

  /** The output has the columns of one table after those of another. */
  private static Origin ofJoin(String name, JoinDesc join) {
    if (isReordered(join)) {
      return Origin.UNKNOWN;
    }
    List<String> names = join.getOutputColumnNames();
    Origin found = Origin.UNKNOWN;
    int first = 0;
    for (byte input = 0; input < join.getTagOrder().length; input++) {
      List<ExprNodeDesc> columns = join.getExprs().get(input);
      int width = columns == null ? 0 : columns.size();
      int place = names.indexOf(name) - first;
      if (columns != null && place >= 0 && place < width) {
        found = at(place, columns, input);
      }
      first += width;
    }
    return first == names.size() ? found : Origin.UNKNOWN;
  }

  /** The output has the columns of the row, from a projection, and then those of the function. */
  private static Origin ofLateralView(ExprNodeColumnDesc column, Operator<?> join) {
    Object row = join.getParentOperators().get(0).getConf();
    if (!(row instanceof SelectDesc) || ((SelectDesc) row).isSelStarNoCompute()) {
      return Origin.UNKNOWN;
    }
    List<String> names = ((SelectDesc) row).getOutputColumnNames();
    int place =
        Getters.outputNames((LateralViewJoinDesc) join.getConf()).indexOf(column.getColumn());
    return place >= 0 && place < names.size()
        ? Origin.row(new ExprNodeColumnDesc(column.getTypeInfo(), names.get(place), null, false), 0)
        : Origin.UNKNOWN;
  }

  private static Origin ofWindow(ExprNodeColumnDesc column, WindowTableFunctionDef window) {
    for (WindowFunctionDef function : window.getWindowFunctions()) {
      if (function.getAlias().equals(column.getColumn())) {
        return Origin.function(
            function.getName(),
            function.getArgs() == null
                ? emptyList()
                : function.getArgs().stream().map(PTFExpressionDef::getExprNode).collect(toList()));
      }
    }
    return Origin.row(column, 0);
  }

  private static Origin at(int place, List<ExprNodeDesc> expressions, int input) {
    return place >= 0 && place < expressions.size()
        ? Origin.row(expressions.get(place), input)
        : Origin.UNKNOWN;
  }
}
