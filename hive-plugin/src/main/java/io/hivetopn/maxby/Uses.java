package io.hivetopn.maxby;

import static java.util.Arrays.asList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.FileFormat;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.stage.InputGuarantees;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.metadata.VirtualColumn;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.HiveDecimalUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Names all that a map vertex would use of Hive's vector code, for the {@link AllowList} and for
 * the user. {@code SELECT sum(id) FROM t WHERE id > 5} uses "ORC", "int in ORC", ">(int, constant
 * int)" and "sum(int)".
 */
final class Uses {
  private static final String COLUMN_TYPES = "columns.types";

  final Set<String> names = new LinkedHashSet<>();

  void addVertex(Vertex vertex) {
    for (Operator<?> operator : vertex.operators) {
      Object conf = operator.getConf();
      if (operator.getNumChild() > 1) {
        names.add("rows that several parts of the query share");
      } else if (conf instanceof TableScanDesc) {
        Getters.partitions((MapWork) vertex.work).values().forEach(each -> addScan(operator, each));
      } else if (Operators.isRowByRow(operator)) {
        Operators.computedBy(operator).forEach(this::addExpression);
      } else if (Operators.isMapJoin(operator)) {
        addJoin((MapJoinDesc) conf);
      } else if (Operators.isHashAggregation(operator)) {
        addAggregation((GroupByDesc) conf);
      } else if (conf instanceof ReduceSinkDesc) {
        Getters.partitionKeys((ReduceSinkDesc) conf).forEach(this::addExpression);
      } else {
        names.add(Operators.inSql(operator));
      }
    }
    addIf(has("ORC") && has("PARQUET"), "two formats");
    // Only our aggregate undoes what Parquet's reader does to -0.0.
    addIf(
        has("(float|double) in PARQUET") && has(".*struct.(float|double).|(float|double) from .*"),
        "a float or double of Parquet's beside one in a join or a new struct");
  }

  void addExpression(ExprNodeDesc expression) {
    GenericUDF udf = Expressions.function(expression);
    if (udf == null) {
      if (!Expressions.isColumn(expression)) {
        names.add(Expressions.isConstant(expression) ? kindOf(expression) : "a nested field");
      }
      return;
    }
    String name = nameOf(udf);
    List<ExprNodeDesc> arguments = Expressions.children(expression);
    if (name.endsWith("struct")) {
      arguments.forEach(field -> names.add(name + "(" + kindOf(field) + ")"));
    } else if (asList("and", "or", "in").contains(name)) {
      arguments.stream()
          .skip(1)
          .forEach(next -> names.add(callOf(name, asList(arguments.get(0), next))));
    } else {
      names.add(callOf(name, arguments));
      for (ExprNodeDesc value : arguments) {
        if (!Expressions.isConstant(value)
            && !arguments.stream().allMatch(other -> fits(other, value.getTypeInfo()))) {
          names.add("a constant with more digits than a " + value.getTypeString());
        }
      }
    }
    arguments.stream().filter(Expressions::isComputed).forEach(this::addExpression);
  }

  /** The predicate that the reader is given is also a filter's, and is named there. */
  private void addScan(Operator<?> scan, PartitionDesc partition) {
    TableScanDesc desc = (TableScanDesc) scan.getConf();
    FileFormat format = FileFormat.of(partition);
    names.add(format == null ? "the format of " + partition.getSerdeClassName() : format.name());
    addIf(desc.getRowLimit() >= 0, "a sample");
    Properties table = partition.getTableDesc().getProperties();
    addIf(
        !table
            .getProperty(COLUMN_TYPES, "")
            .startsWith(partition.getProperties().getProperty(COLUMN_TYPES, "")),
        "a partition with other types than its table");
    for (String skip : InputGuarantees.SKIPPED_LINES) {
      addIf(!table.getProperty(skip, "0").equals("0"), skip);
    }
    for (String name : desc.getReferencedColumns()) {
      ColumnInfo column = scan.getSchema().getColumnInfo(name);
      addIf(VirtualColumn.VIRTUAL_COLUMN_NAMES.contains(name), name);
      addType(
          column.getType(), column.getIsVirtualCol() ? " in a partition's name" : " in " + format);
    }
  }

  private void addJoin(MapJoinDesc join) {
    boolean isInner =
        Arrays.stream(join.getConds()).allMatch(each -> each.getType() == JoinDesc.INNER_JOIN);
    addIf(!isInner, "an outer, semi or anti join");
    addIf(join.isBucketMapJoin(), "a bucket map join");
    byte big = (byte) join.getPosBigTable();
    List<ExprNodeDesc> keys = requireNonNull(join.getKeys().get(big));
    addIf(
        keys.isEmpty()
            || join.getConds().length > 1
            || ArrayUtils.contains(join.getNullSafes(), true)
            || join.getFilters().values().stream().anyMatch(filters -> !filters.isEmpty())
            || (join.getResidualFilterExprs() != null && !join.getResidualFilterExprs().isEmpty()),
        "a join that is not of two tables by = alone");
    keys.forEach(key -> names.add("an inner map join by " + kindOf(key)));
    keys.forEach(this::addExpression);
    join.getExprs()
        .values()
        .forEach(values -> values.forEach(each -> addType(each.getTypeInfo(), " from a map join")));
  }

  private void addAggregation(GroupByDesc aggregation) {
    addIf(aggregation.isGroupingSetsPresent(), "ROLLUP, CUBE or GROUPING SETS");
    for (ExprNodeDesc key : aggregation.getKeys()) {
      names.add("GROUP BY " + typeOf(key));
      addExpression(key);
    }
    for (AggregationDesc call : aggregation.getAggregators()) {
      if (!(call.getGenericUDAFEvaluator() instanceof StandIn)) {
        String evaluator = call.getGenericUDAFEvaluator().getClass().getName();
        String name = isHives(evaluator) ? call.getGenericUDAFName() : evaluator;
        names.add(callOf(name, call.getParameters()));
        addIf(call.getDistinct(), "DISTINCT");
        call.getParameters().forEach(this::addExpression);
      }
    }
  }

  /** The type and those in it: an {@code array<decimal(5,2)>} has "array" and "decimal". */
  private void addType(TypeInfo type, String place) {
    String bare = type.getTypeName().replaceAll("[^<,]*:|\\(.*?\\)", "");
    for (String word : StringUtils.split(bare, "<,>")) {
      names.add(word + place);
    }
  }

  /** Hive holds a short decimal in a long, and forces a constant beside it into the same form. */
  private static boolean fits(ExprNodeDesc other, TypeInfo type) {
    Object value = Expressions.isConstant(other) ? ((ExprNodeConstantDesc) other).getValue() : null;
    return !(value instanceof HiveDecimal && type instanceof DecimalTypeInfo)
        || value.equals(
            HiveDecimalUtils.enforcePrecisionScale((HiveDecimal) value, (DecimalTypeInfo) type));
  }

  private boolean has(String regex) {
    return names.stream().anyMatch(name -> name.matches(regex));
  }

  private void addIf(boolean isUsed, String name) {
    if (isUsed) {
      names.add(name);
    }
  }

  /** By its class, as a user can give any name to any function. */
  static String nameOf(GenericUDF udf) {
    Class<?> type =
        udf instanceof GenericUDFBridge ? ((GenericUDFBridge) udf).getUdfClass() : udf.getClass();
    Description description = type.getAnnotation(Description.class);
    if (!isHives(type.getName())) {
      return type.getName();
    }
    // The older kind have descriptions that mislead: the cast to smallint calls itself bigint.
    return description == null || udf instanceof GenericUDFBridge
        ? type.getSimpleName().replaceAll(".*UDF", "").toLowerCase(Locale.ROOT)
        : description.name();
  }

  private static boolean isHives(String className) {
    return className.startsWith("org.apache.hadoop.hive.ql.udf.");
  }

  private static String callOf(String name, List<ExprNodeDesc> arguments) {
    return arguments.stream().map(Uses::kindOf).collect(joining(", ", name + "(", ")"));
  }

  private static String kindOf(ExprNodeDesc value) {
    if (!Expressions.isConstant(value)) {
      return typeOf(value);
    }
    return ((ExprNodeConstantDesc) value).getValue() == null ? "NULL" : "constant " + typeOf(value);
  }

  private static String typeOf(ExprNodeDesc value) {
    return StringUtils.split(value.getTypeString(), "(<")[0];
  }
}
