package io.hivetopn.shell;

import static java.util.Objects.requireNonNull;

import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hive.common.util.ReflectionUtil;
import org.jspecify.annotations.Nullable;

/** Stands in a window's plan for an aggregate's evaluator, which Kryo would otherwise carry. */
@SuppressWarnings("deprecation") // Hive's own signatures use AggregationBuffer.
public final class WindowShell extends GenericUDAFEvaluator {
  private String className = "";
  private transient @Nullable GenericUDAFEvaluator evaluator;

  /** For Kryo. */
  private WindowShell() {}

  public WindowShell(String className) {
    this.className = className;
  }

  @Override
  public ObjectInspector init(Mode mode, ObjectInspector[] parameters) throws HiveException {
    super.init(mode, parameters);
    try {
      Class<?> loaded = JavaUtils.loadClass(className);
      evaluator = (GenericUDAFEvaluator) ReflectionUtil.newInstance(loaded, null);
    } catch (ClassNotFoundException e) {
      throw new HiveException("hive-topn.jar is missing here. Add it with ADD JAR.", e);
    }
    return evaluator.init(mode, parameters);
  }

  @Override
  public AggregationBuffer getNewAggregationBuffer() throws HiveException {
    return evaluator().getNewAggregationBuffer();
  }

  @Override
  public void reset(AggregationBuffer state) throws HiveException {
    evaluator().reset(state);
  }

  @Override
  public void iterate(AggregationBuffer state, Object[] row) throws HiveException {
    evaluator().iterate(state, row);
  }

  @Override
  public void merge(AggregationBuffer state, Object partial) throws HiveException {
    evaluator().merge(state, partial);
  }

  @Override
  public @Nullable Object terminatePartial(AggregationBuffer state) throws HiveException {
    return evaluator().terminatePartial(state);
  }

  @Override
  public @Nullable Object terminate(AggregationBuffer state) throws HiveException {
    return evaluator().terminate(state);
  }

  @Override
  public @Nullable GenericUDAFEvaluator getWindowingEvaluator(WindowFrameDef frame) {
    return evaluator().getWindowingEvaluator(frame);
  }

  private GenericUDAFEvaluator evaluator() {
    return requireNonNull(evaluator, "init comes first");
  }
}
