package io.hivetopn.plan.demand;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.hivetopn.plan.graph.Expressions;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.udf.UDFDayOfMonth;
import org.apache.hadoop.hive.ql.udf.UDFDayOfWeek;
import org.apache.hadoop.hive.ql.udf.UDFHour;
import org.apache.hadoop.hive.ql.udf.UDFMinute;
import org.apache.hadoop.hive.ql.udf.UDFMonth;
import org.apache.hadoop.hive.ql.udf.UDFSecond;
import org.apache.hadoop.hive.ql.udf.UDFToInteger;
import org.apache.hadoop.hive.ql.udf.UDFWeekOfYear;
import org.apache.hadoop.hive.ql.udf.UDFYear;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFCoalesce;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFDateDiff;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIf;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFLength;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPMod;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFPosMod;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFQuarter;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFWhen;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * A vector holds every integer as a long and every float as a double. Arithmetic and casts can
 * leave a value there that its type cannot hold, and only a sink cuts it down. So before the sink
 * such values have another order than after it: the int {@code 65536 * 32768} is the greatest in a
 * vector, and the least in the shuffle.
 */
public final class NarrowTypes {
  private static final List<TypeInfo> INTEGERS =
      Arrays.asList(
          TypeInfoFactory.byteTypeInfo, TypeInfoFactory.shortTypeInfo, TypeInfoFactory.intTypeInfo);

  /** Functions whose integer fits its type if their arguments fit theirs. */
  private static final Set<String> IN_RANGE =
      Stream.<Class<?>>of(
              UDFYear.class,
              GenericUDFQuarter.class,
              UDFMonth.class,
              UDFWeekOfYear.class,
              UDFDayOfMonth.class,
              UDFDayOfWeek.class,
              UDFHour.class,
              UDFMinute.class,
              UDFSecond.class,
              GenericUDFDateDiff.class,
              GenericUDFLength.class,
              GenericUDFOPMod.class,
              GenericUDFPosMod.class,
              GenericUDFIf.class,
              GenericUDFWhen.class,
              GenericUDFCoalesce.class)
          .map(Class::getName)
          .collect(toSet());

  private NarrowTypes() {}

  /** Whether an expression on the operator's input can have such a value. */
  public static boolean mayNotFit(ExprNodeDesc expression, Operator<?> operator) {
    TypeInfo type = expression.getTypeInfo();
    if (!INTEGERS.contains(type) && !type.equals(TypeInfoFactory.floatTypeInfo)) {
      return false;
    }
    if (expression instanceof ExprNodeColumnDesc) {
      return operator.getParentOperators().stream()
          .anyMatch(parent -> outputMayNotFit((ExprNodeColumnDesc) expression, parent));
    }
    GenericUDF udf = Expressions.function(expression);
    if (udf == null) {
      // A constant or a struct's field. Hive builds a struct row by row, from values that fit.
      return false;
    }
    List<ExprNodeDesc> arguments = Expressions.children(expression);
    return !(INTEGERS.contains(type) && staysInRange(Expressions.className(udf), arguments))
        || arguments.stream().anyMatch(argument -> mayNotFit(argument, operator));
  }

  private static boolean outputMayNotFit(ExprNodeColumnDesc column, Operator<?> operator) {
    Origin origin = ColumnLineage.of(column, operator);
    List<ExprNodeDesc> sources = origin.expressions;
    if (operator.getConf() instanceof JoinDesc) {
      if (!(operator.getConf() instanceof MapJoinDesc)) {
        return true;
      }
      // A small table's values have been through a sink, but its keys are copied from the big one.
      MapJoinDesc join = (MapJoinDesc) operator.getConf();
      byte big = (byte) join.getPosBigTable();
      sources = origin.input == big ? sources : requireNonNull(join.getKeys().get(big));
    }
    return origin.kind == Origin.Kind.UNKNOWN
        || sources.stream().anyMatch(source -> mayNotFit(source, operator));
  }

  private static boolean staysInRange(String function, List<ExprNodeDesc> arguments) {
    if (!function.equals(UDFToInteger.class.getName())) {
      return IN_RANGE.contains(function);
    }
    // Text that is out of range becomes NULL.
    ExprNodeDesc cast = arguments.get(0);
    return Expressions.isText(cast) || INTEGERS.contains(cast.getTypeInfo());
  }
}
