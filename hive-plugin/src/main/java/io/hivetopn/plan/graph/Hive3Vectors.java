package io.hivetopn.plan.graph;

import io.hivetopn.compat.Getters;
import io.hivetopn.compat.HiveFit;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;

/**
 * Where the vector code of Hive 3.1 is right only on batches as it gets them without the jar.
 *
 * <p>A column that is all NULL in a batch marks only its first row, but some aggregates under
 * {@code GROUP BY} look at each row's own mark. And {@code m[key]} on equal maps looks at the first
 * row of the batch, not of its selection.
 */
public final class Hive3Vectors {
  private Hive3Vectors() {}

  /** Whether the operator, or a later one of its vertex, may misread a filter's selection. */
  public static boolean mayMisreadSelection(Operator<?> operator) {
    if (!isOfHive3(operator)) {
      return false;
    }
    return aggregates(operator, "(min|max) decimal.*")
        || Operators.evaluatedBy(operator).stream().anyMatch(Hive3Vectors::readsComplexValue)
        || (!operator.getIsReduceSink()
            && operator.getChildOperators().stream().anyMatch(Hive3Vectors::mayMisreadSelection));
  }

  /** Whether the operator may be right only on batches of one row, as a window gives them. */
  public static boolean mayMisreadFullBatch(Operator<?> operator) {
    return isOfHive3(operator)
        && aggregates(operator, "(min|max) (decimal.*|timestamp|interval_day_time)|avg timestamp");
  }

  private static boolean isOfHive3(Operator<?> operator) {
    return HiveFit.isHive3() && operator instanceof VectorizationOperator;
  }

  private static boolean readsComplexValue(ExprNodeDesc expression) {
    return Expressions.children(expression).stream()
        .anyMatch(
            child ->
                !(child.getTypeInfo() instanceof PrimitiveTypeInfo) || readsComplexValue(child));
  }

  /** Whether it has keys, and a call whose function and argument's type match. */
  private static boolean aggregates(Operator<?> operator, String calls) {
    return operator.getConf() instanceof GroupByDesc
        && !Getters.keys((GroupByDesc) operator.getConf()).isEmpty()
        && Getters.calls((GroupByDesc) operator.getConf()).stream()
            .flatMap(
                call ->
                    Getters.arguments(call).stream()
                        .map(
                            argument -> call.getGenericUDAFName() + " " + argument.getTypeString()))
            .anyMatch(call -> call.toLowerCase(Locale.ROOT).matches(calls));
  }
}
