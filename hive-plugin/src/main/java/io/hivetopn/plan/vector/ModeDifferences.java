package io.hivetopn.plan.vector;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.demand.NarrowTypes;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.spec.FileFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBaseCompare;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFIn;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** Finds what would give another result in a vector than it does in row mode. */
final class ModeDifferences {
  private ModeDifferences() {}

  static Outcome<Vertex> ifNone(Vertex vertex) {
    Stream<TypeInfo> computed =
        vertex.operators.stream()
            .map(ModeDifferences::differenceIn)
            .filter(Objects::nonNull)
            .map(ExprNodeDesc::getTypeInfo);
    Optional<TypeInfo> found =
        Stream.concat(misreadColumns((MapWork) vertex.work), computed).findFirst();
    return found.isPresent()
        ? Outcome.refused(Reason.MODE_MATTERS, found.get())
        : Outcome.of(vertex);
  }

  /** In batches, Parquet's empty array is read as [NULL], and a struct of NULLs as NULL. */
  private static Stream<TypeInfo> misreadColumns(MapWork work) {
    if (Getters.partitions(work).values().stream()
        .allMatch(each -> FileFormat.of(each) == FileFormat.ORC)) {
      return Stream.empty();
    }
    Operator<?> scan = work.getAnyRootOperator();
    List<String> read = ((TableScanDesc) scan.getConf()).getNeededColumns();
    return read.stream()
        .map(name -> scan.getSchema().getColumnInfo(name).getType())
        .filter(type -> !(type instanceof PrimitiveTypeInfo));
  }

  private static @Nullable ExprNodeDesc differenceIn(Operator<?> operator) {
    List<ExprNodeDesc> computed = new ArrayList<>(Operators.computedBy(operator));
    // The modes compare NaN, and 0.0 with -0.0, in different ways.
    List<ExprNodeDesc> compared = new ArrayList<>();
    Object conf = operator.getConf();
    if (conf instanceof GroupByDesc) {
      compared.addAll(Getters.keys((GroupByDesc) conf));
      for (AggregationDesc call : Getters.calls((GroupByDesc) conf)) {
        (BestRowCall.isMaxOrMin(call) ? compared : computed).addAll(Getters.arguments(call));
      }
    } else if (conf instanceof MapJoinDesc) {
      MapJoinDesc join = (MapJoinDesc) conf;
      compared.addAll(requireNonNull(join.getKeys().get((byte) join.getPosBigTable())));
      join.getFilters().values().forEach(computed::addAll);
      Optional.ofNullable(join.getResidualFilterExprs()).ifPresent(computed::addAll);
    }
    computed.addAll(compared);
    List<ExprNodeDesc> calls = computed.stream().flatMap(ModeDifferences::calls).collect(toList());
    calls.stream()
        .filter(ModeDifferences::compares)
        .forEach(call -> compared.addAll(Expressions.children(call)));
    return Stream.concat(
            compared.stream().filter(value -> Expressions.isFloating(value.getTypeInfo())),
            calls.stream().filter(call -> NarrowTypes.mayNotFit(call, operator)))
        .findFirst()
        .orElse(null);
  }

  private static Stream<ExprNodeDesc> calls(ExprNodeDesc expression) {
    return Stream.concat(
        Expressions.function(expression) == null ? Stream.empty() : Stream.of(expression),
        Expressions.children(expression).stream().flatMap(ModeDifferences::calls));
  }

  private static boolean compares(ExprNodeDesc call) {
    GenericUDF udf = Expressions.function(call);
    return udf instanceof GenericUDFBaseCompare
        || udf instanceof GenericUDFBetween
        || udf instanceof GenericUDFIn;
  }
}
