package io.hivetopn.plan.demand;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Constants;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.store.TiePolicy;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.WindowingSpec.WindowType;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ptf.BoundaryDef;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFDenseRank.GenericUDAFDenseRankEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFFirstValue;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFLag.GenericUDAFLagEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFLead.GenericUDAFLeadEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFRank.GenericUDAFRankEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFRowNumber.GenericUDAFRowNumberEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFLead;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFLeadLag;
import org.jspecify.annotations.Nullable;

/**
 * What Hive's window functions count and read. They are known by their evaluators, since a user's
 * function can take a built-in name.
 */
public final class WindowFunctions {
  /** The aggregates that read their frame and nothing else. */
  private static final List<String> FRAMED =
      Arrays.asList(
          ("avg collect_list collect_set corr count covar_pop covar_samp first_value last_value max"
                  + " min std stddev stddev_pop stddev_samp sum $sum0 var_pop var_samp variance")
              .split(" "));

  private static final String BUILT_IN_PACKAGE = GenericUDAFEvaluator.class.getPackage().getName();

  /**
   * The evaluator of {@code max_by} and {@code min_by}. By name, as it may be another connection's.
   */
  private static final String BY_KEY_EVALUATOR = "io.hivetopn.shell.WindowShell";

  private WindowFunctions() {}

  static boolean isBuiltIn(GenericUDAFEvaluator evaluator) {
    return evaluator.getClass().getPackage().getName().equals(BUILT_IN_PACKAGE);
  }

  /** Whether it is a {@code first_value} that gives every row that of its group's first. */
  static boolean readsOnlyTheFirstRow(WindowFunctionDef function) {
    return function.getWFnEval().getClass()
            == GenericUDAFFirstValue.GenericUDAFFirstValueEvaluator.class
        && function.getArgs().size() == 1
        && !Getters.ignoresNulls(function)
        && function.getWindowFrame().isStartUnbounded()
        && !function.getWindowFrame().getEnd().isPreceding()
        && !mayEndAtANan(function.getWindowFrame());
  }

  /** To Hive a NaN is not its own peer, so its RANGE frame depends on the rows that follow it. */
  private static boolean mayEndAtANan(WindowFrameDef frame) {
    if (frame.getWindowType() == WindowType.ROWS || frame.isEndUnbounded()) {
      return false;
    }
    try {
      return frame.getOrderDef().getExpressions().stream()
          .map(key -> key.getExprNode().getTypeInfo().getTypeName())
          .anyMatch(type -> type.equals("float") || type.equals("double"));
    } catch (HiveException e) {
      throw new IllegalStateException("A RANGE frame has no order", e);
    }
  }

  /** What a ranking function counts, or null for any other function. */
  public static @Nullable TiePolicy policyOf(WindowFunctionDef function) {
    Class<?> evaluator = function.getWFnEval().getClass();
    if (evaluator == GenericUDAFRowNumberEvaluator.class) {
      return TiePolicy.ROWS;
    }
    if (evaluator == GenericUDAFRankEvaluator.class) {
      return TiePolicy.ROWS_WITH_TIES;
    }
    return evaluator == GenericUDAFDenseRankEvaluator.class ? TiePolicy.DISTINCT_KEYS : null;
  }

  static Outcome<Reach> reachOf(WindowFunctionDef function) {
    Reach arguments = Reach.BACKWARDS;
    if (function.getArgs() != null) {
      for (PTFExpressionDef argument : function.getArgs()) {
        if (Expressions.calls(argument.getExprNode(), WindowFunctions::remembersRows)) {
          return Outcome.refused(Reason.STATEFUL);
        }
        arguments = arguments.beside(reachOf(argument.getExprNode()));
      }
    }
    return ownReach(function).map(arguments::plus);
  }

  private static Outcome<Reach> ownReach(WindowFunctionDef function) {
    GenericUDAFEvaluator evaluator = function.getWFnEval();
    if (policyOf(function) != null
        || evaluator.getClass() == GenericUDAFLagEvaluator.class
        || readsOnlyTheFirstRow(function)) {
      return Outcome.of(Reach.BACKWARDS);
    }
    if (evaluator.getClass() == GenericUDAFLeadEvaluator.class && !Getters.ignoresNulls(function)) {
      return Outcome.of(Reach.rowsAhead(((GenericUDAFLeadEvaluator) evaluator).getAmt()));
    }
    boolean readsItsFrame =
        (FRAMED.contains(function.getName().toLowerCase(Locale.ROOT)) && isBuiltIn(evaluator))
            || evaluator.getClass().getName().equals(BY_KEY_EVALUATOR);
    if (!readsItsFrame || function.isDistinct()) {
      return Outcome.refused(Reason.MAY_READ_ALL, function.getName());
    }
    BoundaryDef end = function.getWindowFrame().getEnd();
    boolean countsRows = function.getWindowFrame().getWindowType() == WindowType.ROWS;
    if (!end.isFollowing()) {
      return Outcome.of(countsRows ? Reach.BACKWARDS : Reach.PEERS);
    }
    if (end.isUnbounded()) {
      return Outcome.refused(Reason.READS_TO_THE_END, function.getName());
    }
    return countsRows
        ? Outcome.of(Reach.rowsAhead(end.getAmt()))
        : Outcome.refused(Reason.RANGE_FOLLOWING, function.getName());
  }

  /** {@code lead} can hide in the argument of another function. */
  private static Reach reachOf(ExprNodeDesc argument) {
    List<ExprNodeDesc> children = Expressions.children(argument);
    Reach within =
        children.stream().map(WindowFunctions::reachOf).reduce(Reach.BACKWARDS, Reach::beside);
    if (!(Expressions.function(argument) instanceof GenericUDFLead)) {
      return within;
    }
    Object offset = children.size() > 1 ? Constants.valueOf(children.get(1)) : Integer.valueOf(1);
    return within.plus(
        Reach.rowsAhead(offset instanceof Integer ? (Integer) offset : Integer.MAX_VALUE));
  }

  /** Hive marks {@code lead} and {@code lag} as stateful, but they read only what they name. */
  private static boolean remembersRows(GenericUDF udf) {
    return FunctionRegistry.isStateful(udf) && !(udf instanceof GenericUDFLeadLag);
  }
}
