package io.hivetopn.maxby;

import static java.util.Arrays.asList;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMax;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFMin;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * A call that picks the best rows of each group, which Hive cannot vectorize.
 *
 * <pre>
 * max_by(value, key)    min_by(value, key, 10)    max(struct(key, value))
 * </pre>
 */
final class BestRowCall {
  /** By name, as a permanent function comes from another class loader than the hook. */
  private static final String MAX_BY = "io.hivetopn.udf.ByKeyEvaluator$Greatest";

  private static final String MIN_BY = "io.hivetopn.udf.ByKeyEvaluator$Least";
  private static final String MAX = GenericUDAFMax.GenericUDAFMaxEvaluator.class.getName();
  private static final String MIN = GenericUDAFMin.GenericUDAFMinEvaluator.class.getName();

  final AggregationDesc desc;

  /** Its place among the aggregation's calls. */
  final int place;

  private BestRowCall(AggregationDesc desc, int place) {
    this.desc = desc;
    this.place = place;
  }

  static List<BestRowCall> allOf(Operator<?> operator) {
    List<BestRowCall> found = new ArrayList<>();
    if (Operators.isHashAggregation(operator)) {
      List<AggregationDesc> calls = Getters.calls((GroupByDesc) operator.getConf());
      for (int place = 0; place < calls.size(); place++) {
        BestRowCall call = new BestRowCall(calls.get(place), place);
        if (!call.desc.getDistinct() && (call.is(MAX_BY, MIN_BY) || call.isOfStruct())) {
          found.add(call);
        }
      }
    }
    return found;
  }

  static boolean isMaxOrMin(AggregationDesc call) {
    return asList(MAX, MIN).contains(call.getGenericUDAFEvaluatorClassName());
  }

  boolean isOfStruct() {
    return isMaxOrMin(desc) && arguments().get(0).getTypeInfo() instanceof StructTypeInfo;
  }

  List<ExprNodeDesc> arguments() {
    return Getters.arguments(desc);
  }

  /** Whether n is known, if there is one. */
  boolean hasConstantN() {
    return arguments().size() < 3 || Expressions.isConstant(arguments().get(2));
  }

  /** 0 if there is none. */
  int n() {
    return arguments().size() < 3
        ? 0
        : ((Number) ((ExprNodeConstantDesc) arguments().get(2)).getValue()).intValue();
  }

  /** For the columns of a batch that hold the value and the key, or the struct's fields. */
  AggregateSpec spec(int[] columns, int parquetColumns) {
    List<ExprNodeDesc> arguments = arguments();
    TypeInfo type =
        isOfStruct()
            ? arguments.get(0).getTypeInfo()
            : TypeInfoFactory.getStructTypeInfo(
                asList("value", "key"),
                asList(arguments.get(0).getTypeInfo(), arguments.get(1).getTypeInfo()));
    return new AggregateSpec(
        desc.getGenericUDAFEvaluatorClassName(),
        is(MAX_BY, MAX),
        n(),
        isOfStruct(),
        (StructTypeInfo) type,
        columns,
        parquetColumns);
  }

  private boolean is(String... evaluators) {
    return asList(evaluators).contains(desc.getGenericUDAFEvaluatorClassName());
  }
}
