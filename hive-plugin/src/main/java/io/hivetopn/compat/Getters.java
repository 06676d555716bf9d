package io.hivetopn.compat;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.exec.MapredContext;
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
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.serde2.Deserializer;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Typed calls of the {@link Member}s that read something. */
public final class Getters {
  private Getters() {}

  public static List<ExprNodeDesc> keys(ReduceSinkDesc sink) {
    return Member.KEYS.on(sink);
  }

  public static List<String> keyNames(ReduceSinkDesc sink) {
    return Member.KEY_NAMES.on(sink);
  }

  public static List<ExprNodeDesc> values(ReduceSinkDesc sink) {
    return Member.VALUES.on(sink);
  }

  public static List<String> valueNames(ReduceSinkDesc sink) {
    return Member.VALUE_NAMES.on(sink);
  }

  public static List<ExprNodeDesc> partitionKeys(ReduceSinkDesc sink) {
    return Member.PARTITION_KEYS.on(sink);
  }

  public static List<ExprNodeDesc> keys(GroupByDesc aggregation) {
    return Member.GROUP_KEYS.on(aggregation);
  }

  public static List<String> outputNames(GroupByDesc aggregation) {
    return Member.GROUP_NAMES.on(aggregation);
  }

  public static List<AggregationDesc> calls(GroupByDesc aggregation) {
    return Member.CALLS.on(aggregation);
  }

  public static List<ExprNodeDesc> arguments(AggregationDesc call) {
    return Member.ARGUMENTS.on(call);
  }

  public static List<String> outputNames(LateralViewJoinDesc join) {
    return Member.VIEW_NAMES.on(join);
  }

  public static Map<Path, PartitionDesc> partitions(MapWork work) {
    return Member.PARTITIONS.on(work);
  }

  public static Map<Path, ? extends List<String>> aliases(MapWork work) {
    return Member.ALIASES.on(work);
  }

  public static Map<String, Operator<?>> scans(MapWork work) {
    return Member.SCANS.on(work);
  }

  public static List<Task<?>> rootTasks(ExplainWork explain) {
    return Member.ROOT_TASKS.on(explain);
  }

  static Context context(Task<?> task) {
    Object found = Member.CONTEXT.on(task);
    return found instanceof Context
        ? (Context) found
        : Member.call(Member.method(found.getClass(), "getCtx"), found);
  }

  public static List<TypeInfo> fieldTypes(StructTypeInfo struct) {
    return Member.FIELD_TYPES.on(struct);
  }

  public static Deserializer newDeserializer(TableDesc table) {
    return Member.NEW_DESERIALIZER.on(table);
  }

  public static boolean samplesSplits(MapWork work) {
    Map<String, ?> samples = Member.SPLIT_SAMPLES.on(work);
    return samples != null && !samples.isEmpty();
  }

  /** Hive 3.1 has no {@code IGNORE NULLS}. */
  public static boolean ignoresNulls(WindowFunctionDef function) {
    return Member.has(WindowFunctionDef.class, "respectNulls")
        && !Member.<Boolean>call(Member.method(WindowFunctionDef.class, "respectNulls"), function);
  }

  /**
   * Whether this thread's task on Tez was started by an application master that is not the first of
   * its session. By name, because a Hive on MapReduce has no Tez to link against.
   */
  public static boolean isMasterRestarted() {
    Method ofTask = Member.method(MapredContext.get().getClass(), "getTezProcessorContext");
    Method attempt = Member.method(ofTask.getReturnType(), "getDAGAttemptNumber");
    return Member.<Integer>call(attempt, Member.call(ofTask, MapredContext.get())) > 1;
  }
}
