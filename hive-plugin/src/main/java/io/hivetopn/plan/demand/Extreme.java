package io.hivetopn.plan.demand;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Expressions;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMax;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMin;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.jspecify.annotations.Nullable;

/** Hive's own {@code max} and {@code min}, known by their evaluators. */
public enum Extreme {
  MAX,
  MIN;

  public static @Nullable Extreme of(GenericUDAFEvaluator evaluator) {
    if (evaluator.getClass() == GenericUDAFMax.GenericUDAFMaxEvaluator.class) {
      return MAX;
    }
    return evaluator.getClass() == GenericUDAFMin.GenericUDAFMinEvaluator.class ? MIN : null;
  }

  /** The order in which the value that it returns comes first. */
  SortKey orderOf(ExprNodeDesc argument) {
    return SortKey.of(argument, /* descending= */ this == MAX, /* nullsFirst= */ false);
  }

  /**
   * A vectorized {@code max} or {@code min} is NaN if its first row is, and otherwise ignores a
   * NaN. So of the rows 1.0 and NaN, dropping the 1.0 would change the result.
   */
  static boolean dependsOnFirstRow(ExprNodeDesc argument, Operator<?> operator) {
    return operator instanceof VectorizationOperator
        && Expressions.isFloating(argument.getTypeInfo());
  }

  /** Hive compares the parts of a complex value in another order than it sorts them. */
  static boolean sortsAlike(ExprNodeDesc argument) {
    return argument.getTypeInfo() instanceof PrimitiveTypeInfo;
  }

  /** Null unless the aggregation computes just one {@code max} or {@code min}. */
  static @Nullable Extreme ofSoleCall(GroupByDesc aggregation) {
    List<AggregationDesc> calls = Getters.calls(aggregation);
    boolean isPlain =
        calls.size() == 1 && !calls.get(0).getDistinct() && !aggregation.isGroupingSetsPresent();
    return isPlain ? of(calls.get(0).getGenericUDAFEvaluator()) : null;
  }
}
