package io.hivetopn.plan.stage;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import io.hivetopn.compat.Getters;
import io.hivetopn.key.Direction;
import io.hivetopn.key.KeySpec;
import io.hivetopn.plan.demand.SortKey;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.VectorGroupByDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkInfo;
import org.apache.hadoop.hive.ql.plan.VectorSelectDesc;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * How a filter directly before an operator gets at its keys. In a batch it reads columns, and
 * borrows the operator's own expressions for keys that this computes. So it needs no new scratch
 * column, and sees the very values that go on.
 */
public final class KeyAccess {
  private final Operator<?> operator;
  private final List<ExprNodeDesc> rowKeys = new ArrayList<>();

  /** What the operator computes, the column of each, and the expressions that fill those. */
  private List<ExprNodeDesc> computed = emptyList();

  private int[] columns = {};
  private VectorExpression[] vectorized = {};
  private final Set<Integer> columnsToCompute = new HashSet<>();

  public KeyAccess(Operator<?> operator) {
    this.operator = operator;
    Object desc =
        operator instanceof VectorizationOperator
            ? ((VectorizationOperator) operator).getVectorDesc()
            : null;
    if (desc instanceof VectorSelectDesc) {
      computed = Operators.computedBy(operator);
      columns = ((VectorSelectDesc) desc).getProjectedOutputColumns();
      vectorized = ((VectorSelectDesc) desc).getSelectExpressions();
    } else if (desc instanceof VectorGroupByDesc) {
      computed = Getters.keys((GroupByDesc) operator.getConf());
      vectorized = ((VectorGroupByDesc) desc).getKeyExpressions();
      columns = Arrays.stream(vectorized).mapToInt(VectorExpression::getOutputColumnNum).toArray();
    } else if (desc instanceof VectorReduceSinkDesc
        && !(operator instanceof VectorReduceSinkOperator)) {
      VectorReduceSinkInfo info = ((VectorReduceSinkDesc) desc).getVectorReduceSinkInfo();
      if (info.getReduceSinkKeyExpressions() != null) {
        computed = Getters.keys(Operators.asSink(operator).getConf());
        columns = info.getReduceSinkKeyColumnMap();
        vectorized = info.getReduceSinkKeyExpressions();
      }
    }
  }

  /** Null for a key that the filter cannot read. */
  public @Nullable KeySpec find(SortKey key) {
    ExprNodeDesc expression = key.expression;
    int index = -1;
    if (!(expression.getTypeInfo() instanceof PrimitiveTypeInfo)) {
      return null;
    } else if (!(operator instanceof VectorizationOperator)) {
      index = rowKeys.size();
      rowKeys.add(expression.clone());
    } else if (Expressions.isColumn(expression)) {
      index = inputColumn((ExprNodeColumnDesc) expression);
    } else if (Expressions.isComputed(expression)) {
      index = computedColumn(expression);
    }
    return index < 0
        ? null
        : new KeySpec(
            expression.getTypeInfo(), index, new Direction(key.isDescending(), key.nullsFirst()));
  }

  /** What the filter has to evaluate for the keys that were found, in the operator's own order. */
  public List<?> expressions() {
    return operator instanceof VectorizationOperator
        ? Arrays.stream(vectorized)
            .filter(each -> columnsToCompute.contains(each.getOutputColumnNum()))
            .collect(toList())
        : rowKeys;
  }

  private int inputColumn(ExprNodeColumnDesc column) {
    try {
      return ((VectorizationOperator) operator)
          .getInputVectorizationContext()
          .getInputColumnIndex(column.getColumn());
    } catch (HiveException e) {
      throw new IllegalStateException(operator + " has no input " + column, e);
    }
  }

  private int computedColumn(ExprNodeDesc expression) {
    for (int i = 0; i < computed.size(); i++) {
      if (Expressions.same(computed.get(i), expression)) {
        columnsToCompute.add(columns[i]);
        return columns[i];
      }
    }
    return -1;
  }
}
