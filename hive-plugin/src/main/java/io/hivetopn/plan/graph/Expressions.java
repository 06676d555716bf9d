package io.hivetopn.plan.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFMacro;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/** Questions about Hive's expressions, and copies of them. Changes none. */
public final class Expressions {
  private Expressions() {}

  /** Whether both compute the same from one row, whatever alias they know its table by. */
  public static boolean same(ExprNodeDesc a, ExprNodeDesc b) {
    if (isColumn(a) && isColumn(b)) {
      // Spares the copies: a DISTINCT * of 1,000 columns compares each with all others.
      return ((ExprNodeColumnDesc) a).getColumn().equals(((ExprNodeColumnDesc) b).getColumn())
          && a.getTypeInfo().equals(b.getTypeInfo());
    }
    ExprNodeDesc plain = withoutAliases(a);
    return plain != null && plain.isSame(withoutAliases(b));
  }

  public static boolean contains(List<ExprNodeDesc> expressions, ExprNodeDesc wanted) {
    return expressions.stream().anyMatch(expression -> same(expression, wanted));
  }

  /** Whether the two lists put the same rows together. */
  public static boolean groupAlike(List<ExprNodeDesc> a, List<ExprNodeDesc> b) {
    return a.stream().allMatch(key -> isConstant(key) || contains(b, key))
        && b.stream().allMatch(key -> isConstant(key) || contains(a, key));
  }

  public static boolean isConstant(ExprNodeDesc expression) {
    return expression instanceof ExprNodeConstantDesc;
  }

  public static boolean isColumn(ExprNodeDesc expression) {
    return expression instanceof ExprNodeColumnDesc;
  }

  /** The conditions that must all hold for this one to. */
  public static Stream<ExprNodeDesc> conjuncts(ExprNodeDesc condition) {
    return function(condition) instanceof GenericUDFOPAnd
        ? children(condition).stream().flatMap(Expressions::conjuncts)
        : Stream.of(condition);
  }

  public static boolean isComputed(ExprNodeDesc expression) {
    return !isConstant(expression) && !isColumn(expression);
  }

  public static boolean isText(ExprNodeDesc expression) {
    TypeInfo type = expression.getTypeInfo();
    return type instanceof BaseCharTypeInfo || type.equals(TypeInfoFactory.stringTypeInfo);
  }

  public static boolean isFloating(TypeInfo type) {
    return type.equals(TypeInfoFactory.floatTypeInfo)
        || type.equals(TypeInfoFactory.doubleTypeInfo);
  }

  public static Stream<ExprNodeColumnDesc> columnsIn(ExprNodeDesc expression) {
    return isColumn(expression)
        ? Stream.of((ExprNodeColumnDesc) expression)
        : children(expression).stream().flatMap(Expressions::columnsIn);
  }

  /** The names of the columns that it reads. */
  public static Stream<String> columns(ExprNodeDesc expression) {
    return columnsIn(expression).map(ExprNodeColumnDesc::getColumn);
  }

  /** Whether a row gives the same value each time within a query. */
  public static boolean isRepeatable(ExprNodeDesc expression) {
    return unrepeatableCall(expression) == null;
  }

  /** The name of a function in it that can give a row another value each time, or null. */
  public static @Nullable String unrepeatableCall(ExprNodeDesc expression) {
    return firstCall(expression, udf -> !FunctionRegistry.isConsistentWithinQuery(udf));
  }

  /**
   * The name of a function in it that is not Hive's own, or null. Hive takes such a function for
   * deterministic unless it says otherwise, whatever it does.
   */
  public static @Nullable String usersCall(ExprNodeDesc expression) {
    return firstCall(expression, udf -> !className(udf).startsWith("org.apache.hadoop.hive.ql."));
  }

  public static String className(GenericUDF udf) {
    return udf instanceof GenericUDFBridge
        ? ((GenericUDFBridge) udf).getUdfClassName()
        : udf.getClass().getName();
  }

  /** Whether the value for one row depends on the rows before it. */
  public static boolean isStateful(ExprNodeDesc expression) {
    return calls(expression, FunctionRegistry::isStateful);
  }

  public static @Nullable GenericUDF function(ExprNodeDesc expression) {
    return expression instanceof ExprNodeGenericFuncDesc
        ? ((ExprNodeGenericFuncDesc) expression).getGenericUDF()
        : null;
  }

  public static List<ExprNodeDesc> children(ExprNodeDesc expression) {
    return expression.getChildren() == null ? Collections.emptyList() : expression.getChildren();
  }

  public static boolean calls(ExprNodeDesc expression, Predicate<GenericUDF> test) {
    return firstCall(expression, test) != null;
  }

  private static @Nullable String firstCall(ExprNodeDesc expression, Predicate<GenericUDF> test) {
    GenericUDF udf = function(expression);
    if (udf != null && test.test(udf)) {
      return expression.getExprString().split("\\(", 2)[0];
    }
    // Hive takes a macro for deterministic until it has run, whatever its body calls.
    Stream<ExprNodeDesc> body =
        udf instanceof GenericUDFMacro
            ? Stream.of(((GenericUDFMacro) udf).getBody())
            : Stream.empty();
    return Stream.concat(body, children(expression).stream())
        .map(child -> firstCall(child, test))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private static @Nullable ExprNodeDesc withoutAliases(ExprNodeDesc expression) {
    return replaceColumns(
        expression, c -> new ExprNodeColumnDesc(c.getTypeInfo(), c.getColumn(), null, false));
  }

  /** A copy with each column replaced, or null if one has no replacement. */
  public static @Nullable ExprNodeDesc replaceColumns(
      ExprNodeDesc expression, Function<ExprNodeColumnDesc, @Nullable ExprNodeDesc> replacement) {
    if (expression instanceof ExprNodeColumnDesc) {
      return replacement.apply((ExprNodeColumnDesc) expression);
    }
    if (isConstant(expression)) {
      return expression;
    }
    List<ExprNodeDesc> children = new ArrayList<>();
    for (ExprNodeDesc child : children(expression)) {
      children.add(replaceColumns(child, replacement));
    }
    if (children.contains(null)) {
      return null;
    }
    if (expression instanceof ExprNodeFieldDesc) {
      ExprNodeFieldDesc field = (ExprNodeFieldDesc) expression;
      return new ExprNodeFieldDesc(
          field.getTypeInfo(), children.get(0), field.getFieldName(), field.getIsList());
    }
    GenericUDF udf = function(expression);
    return udf == null
        ? null
        : new ExprNodeGenericFuncDesc(expression.getTypeInfo(), udf, children);
  }
}
