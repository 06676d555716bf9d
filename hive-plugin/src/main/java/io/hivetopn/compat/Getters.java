package io.hivetopn.compat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExplainWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.LateralViewJoinDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Getters that cannot be linked against, because Hive 3.1 declares them with a concrete collection
 * and Hive 4 with its interface, or lacks them.
 */
public final class Getters {
  private Getters() {}

  public static List<ExprNodeDesc> keys(ReduceSinkDesc sink) {
    return get(sink, "getKeyCols");
  }

  public static List<String> keyNames(ReduceSinkDesc sink) {
    return get(sink, "getOutputKeyColumnNames");
  }

  public static List<ExprNodeDesc> values(ReduceSinkDesc sink) {
    return get(sink, "getValueCols");
  }

  public static List<String> valueNames(ReduceSinkDesc sink) {
    return get(sink, "getOutputValueColumnNames");
  }

  public static List<ExprNodeDesc> keys(GroupByDesc aggregation) {
    return get(aggregation, "getKeys");
  }

  public static List<String> outputNames(GroupByDesc aggregation) {
    return get(aggregation, "getOutputColumnNames");
  }

  public static List<AggregationDesc> calls(GroupByDesc aggregation) {
    return get(aggregation, "getAggregators");
  }

  public static List<ExprNodeDesc> arguments(AggregationDesc call) {
    return get(call, "getParameters");
  }

  public static List<String> outputNames(LateralViewJoinDesc join) {
    return get(join, "getOutputInternalColNames");
  }

  public static Map<Path, PartitionDesc> partitions(MapWork work) {
    return get(work, "getPathToPartitionInfo");
  }

  public static Map<Path, ? extends List<String>> aliases(MapWork work) {
    return get(work, "getPathToAliases");
  }

  public static Map<String, Operator<?>> scans(MapWork work) {
    return get(work, "getAliasToWork");
  }

  public static List<Task<?>> rootTasks(ExplainWork explain) {
    return get(explain, "getRootTasks");
  }

  static Context context(Task<?> task) {
    return Features.isHive3()
        ? get(get(task, "getDriverContext"), "getCtx")
        : get(task, "getContext");
  }

  public static List<TypeInfo> fieldTypes(StructTypeInfo struct) {
    return get(struct, "getAllStructFieldTypeInfos");
  }

  public static boolean samplesSplits(MapWork work) {
    Map<String, ?> samples = get(work, "getNameToSplitSample");
    return samples != null && !samples.isEmpty();
  }

  /** Hive 3.1 has no {@code IGNORE NULLS}. */
  public static boolean ignoresNulls(WindowFunctionDef function) {
    return Arrays.stream(WindowFunctionDef.class.getMethods())
            .anyMatch(method -> method.getName().equals("respectNulls"))
        && !Getters.<Boolean>get(function, "respectNulls");
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Each caller states the type.
  private static <T> T get(Object target, String getter) {
    try {
      return (T) target.getClass().getMethod(getter).invoke(target);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(target.getClass().getName() + "." + getter, e);
    }
  }
}
