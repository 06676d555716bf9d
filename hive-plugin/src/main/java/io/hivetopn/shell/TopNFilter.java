package io.hivetopn.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.FilterOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;

/**
 * An operator that passes on some of its rows, or of each batch, to one child.
 *
 * <p>Its logic is a {@link UnaryOperator} that returns what is to be passed on, or null, and an
 * {@link AutoCloseable}.
 */
public final class TopNFilter extends Operator<FilterDesc> {
  private static final long serialVersionUID = 1L;

  private String logicClass = "";
  private String spec = "";

  /** Hive's expressions for the keys: their descriptors, or their vectorized forms. */
  private List<Object> expressions = new ArrayList<>();

  private transient UnaryOperator<Object> logic = UnaryOperator.identity();

  /** For Kryo. */
  private TopNFilter() {}

  public TopNFilter(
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
    try {
      Class<?> loaded = JavaUtils.loadClass(logicClass);
      logic =
          (UnaryOperator<Object>)
              loaded
                  .getConstructor(Operator.class, String.class, List.class, Map.class)
                  .newInstance(this, spec, expressions, statsMap);
    } catch (ReflectiveOperationException e) {
      throw new HiveException("hive-topn could not start in this task", e);
    }
  }

  @Override
  public void process(Object input, int tag) throws HiveException {
    Object survivors = logic.apply(input);
    // Unlike vectorForward, this is in every version of Hive. With one child it takes a batch too.
    if (survivors != null) {
      forward(survivors, outputObjInspector);
    }
  }

  /** Without a counter for each filter: Tez fails a query whose counters have too many names. */
  @Override
  public Map<String, Long> getStats() {
    Map<String, Long> counters = super.getStats();
    counters.keySet().removeIf(name -> name.startsWith("RECORDS_OUT_OPERATOR"));
    return counters;
  }

  @Override
  protected void closeOp(boolean abort) throws HiveException {
    try {
      if (!abort && logic instanceof AutoCloseable) {
        ((AutoCloseable) logic).close();
      }
    } catch (Exception e) {
      throw new HiveException(e);
    } finally {
      // A container keeps its operators from task to task.
      logic = UnaryOperator.identity();
    }
  }

  @Override
  public String getName() {
    return FilterOperator.getOperatorName();
  }

  @Override
  public OperatorType getType() {
    return OperatorType.FILTER;
  }
}
