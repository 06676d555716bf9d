package io.hivetopn.shuffle;

import static java.util.Arrays.asList;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Hive3Vectors;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * What may follow a vectorized window that the merge replaces. The window gives mostly batches of
 * one row, which hide faults of Hive's vector code: in a full batch, Hive 3.1 gives each row the
 * first one's {@code elt(1, a, b)}. So each entry needs its case in {@code FullBatchesTest}.
 */
final class FullBatches {
  /** By class, as a user can give any name to any function. */
  private static final String FUNCTIONS =
      "OP(Equal|NotEqual|(EqualOr)?(Less|Greater)Than|And|Or|Not|(Not)?Null|True|False)"
          + "|OP(Plus|Minus|Multiply)|In|Between|Coalesce|Nvl|Hash"
          + "|Length|Trim|Concat|Substr|To(Integer|Long|Double|Decimal|String)";

  /** Of a function's arguments and of its result. */
  private static final String TYPES =
      "void|boolean|(tiny|small|big)?int|float|double|decimal.*|string|(var)?char.*|date|timestamp";

  private static final String CHOICES = "If|When";

  private static final String HIVES_PREFIX =
      "^org\\.apache\\.hadoop\\.hive\\.ql\\.udf\\.(generic\\.Generic)?UDF";

  /** The last gathers a column's statistics. */
  private static final List<String> AGGREGATES =
      asList("count", "sum", "avg", "min", "max", "compute_bit_vector_hll");

  private FullBatches() {}

  /** What the reducer uses beyond that, in the user's words. */
  static Stream<String> untestedIn(Vertex reducer) {
    return reducer.operators.stream()
        .filter(operator -> !Operators.isWindow(operator))
        .flatMap(
            operator ->
                isTested(operator)
                    ? Operators.evaluatedBy(operator).stream().flatMap(FullBatches::untestedIn)
                    : Stream.of(Operators.inSql(operator)));
  }

  private static boolean isTested(Operator<?> operator) {
    if (Operators.isHashAggregation(operator)) {
      return !Hive3Vectors.mayMisreadFullBatch(operator)
          && Getters.calls((GroupByDesc) operator.getConf()).stream()
              .map(AggregationDesc::getGenericUDAFName)
              .allMatch(name -> AGGREGATES.stream().anyMatch(name::equalsIgnoreCase));
    }
    return Operators.isRowByRow(operator)
        || operator.getIsReduceSink()
        || operator.getConf() instanceof FileSinkDesc;
  }

  private static Stream<String> untestedIn(ExprNodeDesc expression) {
    if (!Expressions.isComputed(expression)) {
      return Stream.empty();
    }
    GenericUDF udf = Expressions.function(expression);
    if (udf == null) {
      return Stream.of("a nested field");
    }
    String name = Expressions.className(udf).replaceFirst(HIVES_PREFIX, "");
    List<ExprNodeDesc> arguments = Expressions.children(expression);
    if (name.matches(CHOICES) && !hasPlainBranches(expression)) {
      return Stream.of("a CASE or IF with a computed branch");
    }
    return name.matches(FUNCTIONS + "|" + CHOICES)
            && Stream.concat(Stream.of(expression), arguments.stream())
                .allMatch(value -> value.getTypeString().matches(TYPES))
        ? arguments.stream().flatMap(FullBatches::untestedIn)
        : Stream.of("the function " + name);
  }

  /** A branch that is computed, or cast, can overwrite what the other has put into the result. */
  private static boolean hasPlainBranches(ExprNodeDesc choice) {
    List<ExprNodeDesc> arguments = Expressions.children(choice);
    return arguments.size() <= 3
        && arguments.stream()
            .skip(1)
            .allMatch(
                branch ->
                    !Expressions.isComputed(branch)
                        && asList(choice.getTypeInfo(), TypeInfoFactory.voidTypeInfo)
                            .contains(branch.getTypeInfo()));
  }
}
