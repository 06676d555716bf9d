package io.hivetopn.plan.graph;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import java.util.Collection;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hive.common.util.HiveVersionInfo;

/**
 * Where Hive 3.1 takes NULLs for values. A column that is all NULL in a batch marks only its first
 * row, but some vectorized aggregates under {@code GROUP BY} look at each row's own mark.
 */
public final class RepeatedNulls {
  private RepeatedNulls() {}

  /** Refused if a filter of ours would expose that, by giving one of the operators a selection. */
  public static <T> Outcome<T> ifReadInSelections(Collection<Operator<?>> operators, T proved) {
    return operators.stream().anyMatch(each -> misreads(each, "(min|max) decimal.*"))
        ? Outcome.refused(Reason.MISREAD_NULLS)
        : Outcome.of(proved);
  }

  /** Whether the operator may be right only on batches of one row, as a window gives them. */
  public static boolean areMisreadInFullBatches(Operator<?> operator) {
    return misreads(operator, "(min|max) (decimal.*|timestamp|interval_day_time)|avg timestamp");
  }

  private static boolean misreads(Operator<?> operator, String calls) {
    return HiveVersionInfo.getVersion().startsWith("3.")
        && operator instanceof VectorizationOperator
        && operator.getConf() instanceof GroupByDesc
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
