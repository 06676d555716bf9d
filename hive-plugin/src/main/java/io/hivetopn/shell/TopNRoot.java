package io.hivetopn.shell;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.api.OperatorType;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * The first operator of a reducer, which makes other rows of those that the shuffle brings.
 *
 * <p>Its logic is a {@link Consumer} of each record and at last of null, a {@link Supplier} of the
 * inspector for what it gives the one child, and {@link Closeable}.
 */
public final class TopNRoot extends Operator<SelectDesc> {
  private static final long serialVersionUID = 1L;

  private String logicClass = "";
  private String spec = "";

  /** Hive's own descriptors of what the child expects. */
  private List<Object> descriptors = new ArrayList<>();

  private transient @Nullable Consumer<@Nullable Object> logic;

  /** For Kryo. */
  private TopNRoot() {}

  public TopNRoot(
      CompilationOpContext context, String logicClass, String spec, List<?> descriptors) {
    super(context);
    this.logicClass = logicClass;
    this.spec = spec;
    this.descriptors = new ArrayList<>(descriptors);
  }

  @Override
  @SuppressWarnings("unchecked") // The logic implements it.
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    try {
      Class<?> loaded = JavaUtils.loadClass(logicClass);
      logic =
          (Consumer<@Nullable Object>)
              loaded
                  .getConstructor(Operator.class, String.class, List.class)
                  .newInstance(this, spec, descriptors);
    } catch (ReflectiveOperationException e) {
      throw new HiveException("hive-topn could not start in this task", e);
    }
    outputObjInspector = (ObjectInspector) ((Supplier<?>) logic).get();
  }

  @Override
  public void process(Object record, int tag) {
    requireNonNull(logic).accept(record);
  }

  /** The shuffle's groups are not those of the rows. */
  @Override
  public void startGroup() {}

  @Override
  public void endGroup() {}

  /** Without a counter of its own: Tez fails a query whose counters have too many names. */
  @Override
  public Map<String, Long> getStats() {
    return new HashMap<>();
  }

  @Override
  protected void closeOp(boolean abort) throws HiveException {
    Consumer<@Nullable Object> finished = logic;
    // A container keeps its operators from task to task.
    logic = null;
    try (Closeable closed = (Closeable) finished) {
      if (!abort && closed != null) {
        requireNonNull(finished).accept(null);
      }
    } catch (IOException e) {
      throw new HiveException(e);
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
