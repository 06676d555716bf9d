package io.hivetopn.compat;

import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.ExplainWork;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.LateralViewJoinDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * The methods of Hive's that the jar cannot link against, because versions declare them
 * differently: mostly Hive 3.1 with a concrete collection, and Hive 4 with its interface.
 */
enum Member {
  KEYS(ReduceSinkDesc.class, "getKeyCols"),
  KEY_NAMES(ReduceSinkDesc.class, "getOutputKeyColumnNames"),
  VALUES(ReduceSinkDesc.class, "getValueCols"),
  VALUE_NAMES(ReduceSinkDesc.class, "getOutputValueColumnNames"),
  PARTITION_KEYS(ReduceSinkDesc.class, "getPartitionCols"),
  SET_KEYS(ReduceSinkDesc.class, "setKeyCols"),
  SET_VALUES(ReduceSinkDesc.class, "setValueCols"),
  SET_PARTITION_KEYS(ReduceSinkDesc.class, "setPartitionCols"),
  GROUP_KEYS(GroupByDesc.class, "getKeys"),
  GROUP_NAMES(GroupByDesc.class, "getOutputColumnNames"),
  CALLS(GroupByDesc.class, "getAggregators"),
  ARGUMENTS(AggregationDesc.class, "getParameters"),
  VIEW_NAMES(LateralViewJoinDesc.class, "getOutputInternalColNames"),
  PARTITIONS(MapWork.class, "getPathToPartitionInfo"),
  ALIASES(MapWork.class, "getPathToAliases"),
  SCANS(MapWork.class, "getAliasToWork"),
  SPLIT_SAMPLES(MapWork.class, "getNameToSplitSample"),
  ROOT_TASKS(ExplainWork.class, "getRootTasks"),
  FIELD_TYPES(StructTypeInfo.class, "getAllStructFieldTypeInfos"),
  NEW_DESERIALIZER(TableDesc.class, "getSerDe", "getDeserializer"),
  /** Hive 4 gives it the configuration too. */
  PREPARE(VectorExpression.class, "doTransientInit"),
  /** The second gives the context's holder, on Hive 3.1. */
  CONTEXT(Task.class, "getContext", "getDriverContext");

  private static final Map<Member, Method> FOUND = new ConcurrentHashMap<>();

  private final Class<?> owner;
  private final String name;
  private final String olderName;

  Member(Class<?> owner, String name) {
    this(owner, name, name);
  }

  Member(Class<?> owner, String name, String olderName) {
    this.owner = owner;
    this.name = name;
    this.olderName = olderName;
  }

  /** Throws if this Hive lacks it. */
  Method method() {
    return FOUND.computeIfAbsent(this, same -> method(owner, has(owner, name) ? name : olderName));
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // Each caller states the type.
  <T> T on(@Nullable Object target, Object... arguments) {
    return call(method(), target, arguments);
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  static <T> T call(Method method, @Nullable Object target, Object... arguments) {
    try {
      return (T) method.invoke(target, arguments);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(method.toString(), e);
    }
  }

  static boolean has(Class<?> type, String name) {
    return Stream.of(type.getMethods()).anyMatch(method -> method.getName().equals(name));
  }

  /** Of several with this name, the one with the fewest parameters, of which none is an array. */
  static Method method(Class<?> type, String name) {
    return Stream.of(type.getMethods())
        .filter(method -> method.getName().equals(name))
        .filter(method -> Stream.of(method.getParameterTypes()).noneMatch(Class::isArray))
        .min(Comparator.comparingInt(Method::getParameterCount))
        .orElseThrow(() -> new NoSuchMethodError(type.getName() + "." + name));
  }
}
