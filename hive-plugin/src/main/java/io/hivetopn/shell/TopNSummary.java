package io.hivetopn.shell;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.BytesWritable;
import org.jspecify.annotations.Nullable;

/**
 * An operator that takes rows or batches, and at the end sends its one child a row of one binary
 * column.
 *
 * <p>Its logic is a {@link Predicate} that takes the input and says whether it wants more, and a
 * {@link Supplier} of the bytes, or of null for no row.
 */
public final class TopNSummary extends Operator<SelectDesc> {
  private static final long serialVersionUID = 1L;

  private String logicClass = "";
  private String spec = "";

  /** Hive's expressions for what it reads: their descriptors, or their vectorized forms. */
  private List<Object> expressions = new ArrayList<>();

  private transient @Nullable Predicate<Object> logic;

  /** For Kryo. */
  private TopNSummary() {}

  public TopNSummary(
      CompilationOpContext context, String logicClass, String spec, List<?> expressions) {
    super(context);
    this.logicClass = logicClass;
    this.spec = spec;
    this.expressions = new ArrayList<>(expressions);
  }

  @Override
  @SuppressWarnings("unchecked") // Each logic implements it.
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    outputObjInspector =
        ObjectInspectorFactory.getStandardStructObjectInspector(
            conf.getOutputColumnNames(),
            singletonList(PrimitiveObjectInspectorFactory.writableBinaryObjectInspector));
    try {
      Class<?> loaded = JavaUtils.loadClass(logicClass);
      logic =
          (Predicate<Object>)
              loaded
                  .getConstructor(Operator.class, String.class, List.class, Map.class)
                  .newInstance(this, spec, expressions, statsMap);
    } catch (ReflectiveOperationException e) {
      throw new HiveException("hive-topn could not start in this task", e);
    }
  }

  /** Once this is done, so are the operators before it, and the task stops reading. */
  @Override
  public void process(Object input, int tag) {
    setDone(!requireNonNull(logic).test(input));
  }

  /** Without a counter of its own: Tez fails a query whose counters have too many names. */
  @Override
  public Map<String, Long> getStats() {
    Map<String, Long> counters = super.getStats();
    counters.keySet().removeIf(name -> name.startsWith("RECORDS_OUT_OPERATOR"));
    return counters;
  }

  @Override
  protected void closeOp(boolean abort) throws HiveException {
    Object finished = logic;
    // A container keeps its operators from task to task.
    logic = null;
    byte[] summary = abort || finished == null ? null : (byte[]) ((Supplier<?>) finished).get();
    if (summary != null) {
      childOperators.get(0).process(singletonList(new BytesWritable(summary)), 0);
    }
  }

  @Override
  public String getName() {
    return SelectOperator.getOperatorName();
  }

  @Override
  public OperatorType getType() {
    return OperatorType.SELECT;
  }
}
