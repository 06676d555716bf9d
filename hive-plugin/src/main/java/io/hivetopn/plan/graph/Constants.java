package io.hivetopn.plan.graph;

import io.hivetopn.compat.Getters;
import java.math.BigDecimal;
import java.util.List;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFStruct;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.jspecify.annotations.Nullable;

/** The values of expressions that read no column. */
public final class Constants {
  /** From here on, an int that is compared with a float is rounded first. */
  private static final float FIRST_INEXACT_FLOAT = 1 << 24;

  private Constants() {}

  public static boolean isNull(ExprNodeDesc expression) {
    return Expressions.isConstant(expression) && valueOf(expression) == null;
  }

  /**
   * The Java value of a constant, or of a function of constants, such as the cast that Hive leaves
   * around the parameter of a prepared statement. Null for NULL, and for all else.
   */
  public static @Nullable Object valueOf(ExprNodeDesc expression) {
    if (expression instanceof ExprNodeConstantDesc) {
      return ((ExprNodeConstantDesc) expression).getValue();
    }
    if (Expressions.replaceColumns(expression, column -> null) == null
        || !Expressions.isRepeatable(expression)) {
      return null;
    }
    try {
      ExprNodeEvaluator<?> evaluator = ExprNodeEvaluatorFactory.get(expression.clone());
      ObjectInspector inspector = evaluator.initialize(null);
      return ObjectInspectorUtils.copyToStandardJavaObject(evaluator.evaluate(null), inspector);
    } catch (HiveException failsInTheTaskToo) {
      return null;
    }
  }

  /** The number that Hive would compare an int with, or null if that is not known exactly. */
  public static @Nullable BigDecimal numberOf(ExprNodeDesc expression, boolean asDouble) {
    Object value = valueOf(expression);
    if (value instanceof HiveDecimal) {
      BigDecimal decimal = ((HiveDecimal) value).bigDecimalValue();
      return asDouble ? new BigDecimal(decimal.doubleValue()) : decimal;
    }
    if (!(value instanceof Number)) {
      return null;
    }
    // A long that a double cannot hold is far beyond every rank.
    double number = ((Number) value).doubleValue();
    boolean isRounded = value instanceof Float && number >= FIRST_INEXACT_FLOAT;
    return Double.isFinite(number) && !isRounded ? new BigDecimal(number) : null;
  }

  /** A field of a struct; of one that is not plain to see, the struct, which is no number. */
  public static ExprNodeDesc fieldOf(ExprNodeDesc struct, int field) {
    if (Expressions.function(struct) instanceof GenericUDFStruct) {
      return struct.getChildren().get(field);
    }
    Object fields = valueOf(struct);
    return fields instanceof List && struct.getTypeInfo() instanceof StructTypeInfo
        ? new ExprNodeConstantDesc(
            Getters.fieldTypes((StructTypeInfo) struct.getTypeInfo()).get(field),
            ((List<?>) fields).get(field))
        : struct;
  }
}
