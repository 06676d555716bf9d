package io.hivetopn.plan.demand;

import static io.hivetopn.plan.demand.RankCeilings.NEVER_TRUE;
import static io.hivetopn.plan.demand.RankCeilings.UNKNOWN;

import io.hivetopn.plan.graph.Constants;
import io.hivetopn.plan.graph.Expressions;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIn;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPLessThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNot;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPOr;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFStruct;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFToDecimal;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Reads a predicate on a window's output for what it says about one ranking function. */
final class RankPredicate {
  private static final int DIGITS_OF_AN_INT = 10;
  private static final List<String> WIDENING_CASTS =
      Arrays.asList(
          "org.apache.hadoop.hive.ql.udf.UDFToInteger",
          "org.apache.hadoop.hive.ql.udf.UDFToLong",
          "org.apache.hadoop.hive.ql.udf.UDFToDouble");

  private final String rankColumn;

  RankPredicate(String rankColumn) {
    this.rankColumn = rankColumn;
  }

  RankCeilings read(ExprNodeDesc predicate) {
    GenericUDF udf = Expressions.function(predicate);
    List<ExprNodeDesc> operands = Expressions.children(predicate);
    if (udf instanceof GenericUDFOPAnd) {
      return operands.stream().map(this::read).reduce(RankCeilings::and).orElse(UNKNOWN);
    }
    if (udf instanceof GenericUDFOPOr) {
      return operands.stream().map(this::read).reduce(RankCeilings::or).orElse(UNKNOWN);
    }
    if (udf instanceof GenericUDFOPNot) {
      return read(operands.get(0)).not();
    }
    if (udf instanceof GenericUDFBetween) {
      return between(operands);
    }
    if (udf instanceof GenericUDFIn) {
      return in(operands.get(0), operands.subList(1, operands.size()));
    }
    return udf != null && operands.size() == 2
        ? comparison(udf, operands.get(0), operands.get(1))
        : UNKNOWN;
  }

  private RankCeilings comparison(GenericUDF udf, ExprNodeDesc left, ExprNodeDesc right) {
    if (udf instanceof GenericUDFOPEqualOrLessThan) {
      return lessOrEqual(left, right);
    }
    if (udf instanceof GenericUDFOPEqualOrGreaterThan) {
      return lessOrEqual(right, left);
    }
    if (udf instanceof GenericUDFOPGreaterThan) {
      return lessOrEqual(left, right).not();
    }
    if (udf instanceof GenericUDFOPLessThan) {
      return lessOrEqual(right, left).not();
    }
    if (udf instanceof GenericUDFOPEqual || udf instanceof GenericUDFOPNotEqual) {
      RankCeilings equal = lessOrEqual(left, right).and(lessOrEqual(right, left));
      return udf instanceof GenericUDFOPEqual ? equal : equal.not();
    }
    return UNKNOWN;
  }

  /** The first operand says whether it is {@code NOT BETWEEN}. */
  private RankCeilings between(List<ExprNodeDesc> operands) {
    Object inverted = Constants.valueOf(operands.get(0));
    ExprNodeDesc value = operands.get(1);
    RankCeilings within =
        lessOrEqual(operands.get(2), value).and(lessOrEqual(value, operands.get(3)));
    if (!(inverted instanceof Boolean)) {
      return UNKNOWN;
    }
    return (Boolean) inverted ? within.not() : within;
  }

  private RankCeilings in(ExprNodeDesc value, List<ExprNodeDesc> choices) {
    // Hive turns (r = 1 AND a = 5) OR (r = 2 AND a = 6) into one IN over structs.
    boolean isStruct = Expressions.function(value) instanceof GenericUDFStruct;
    RankCeilings any = NEVER_TRUE;
    for (ExprNodeDesc choice : choices) {
      if (Constants.isNull(choice)) {
        continue;
      }
      RankCeilings equal = isStruct ? UNKNOWN : bound(value, choice, RankCeilings::atMost);
      for (int i = 0; isStruct && i < value.getChildren().size(); i++) {
        ExprNodeDesc field = Constants.fieldOf(choice, i);
        equal = equal.and(bound(value.getChildren().get(i), field, RankCeilings::atMost));
      }
      any = any.or(equal);
    }
    return any;
  }

  private RankCeilings lessOrEqual(ExprNodeDesc left, ExprNodeDesc right) {
    return isRank(left)
        ? bound(left, right, RankCeilings::atMost)
        : bound(right, left, RankCeilings::below).not();
  }

  private RankCeilings bound(
      ExprNodeDesc rank, ExprNodeDesc constant, Function<BigDecimal, RankCeilings> ceilings) {
    if (!isRank(rank)) {
      return UNKNOWN;
    }
    boolean comparesDoubles = rank.getTypeInfo().equals(TypeInfoFactory.doubleTypeInfo);
    BigDecimal number = Constants.numberOf(constant, comparesDoubles);
    return number == null ? UNKNOWN : ceilings.apply(number);
  }

  /** The rank itself, or cast to a type that holds every int. */
  private boolean isRank(ExprNodeDesc expression) {
    if (expression instanceof ExprNodeColumnDesc) {
      return ((ExprNodeColumnDesc) expression).getColumn().equals(rankColumn);
    }
    return keepsEveryInt(expression) && isRank(expression.getChildren().get(0));
  }

  private static boolean keepsEveryInt(ExprNodeDesc cast) {
    GenericUDF udf = Expressions.function(cast);
    if (udf instanceof GenericUDFToDecimal) {
      DecimalTypeInfo type = (DecimalTypeInfo) cast.getTypeInfo();
      return type.precision() - type.scale() >= DIGITS_OF_AN_INT;
    }
    return udf instanceof GenericUDFBridge
        && WIDENING_CASTS.contains(((GenericUDFBridge) udf).getUdfClassName());
  }
}
