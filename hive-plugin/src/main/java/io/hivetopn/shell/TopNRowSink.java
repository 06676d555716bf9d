package io.hivetopn.shell;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.TopNHash;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/** The sink of a vertex in row mode. */
public final class TopNRowSink extends ReduceSinkOperator {
  private static final long serialVersionUID = 1L;

  private String logicClass = "";
  private String spec = "";

  /** For Kryo. */
  private TopNRowSink() {}

  public TopNRowSink(Operator<ReduceSinkDesc> stock, String logicClass, String spec) {
    super(stock.getCompilationOpContext());
    this.logicClass = logicClass;
    this.spec = spec;
  }

  @Override
  protected void initializeOp(Configuration hconf) throws HiveException {
    super.initializeOp(hconf);
    try {
      Class<?> pruner = JavaUtils.loadClass(logicClass);
      reducerHash =
          (TopNHash)
              pruner
                  .getConstructor(Operator.class, String.class, Map.class)
                  .newInstance(this, spec, statsMap);
    } catch (ReflectiveOperationException e) {
      throw new HiveException("hive-topn could not start in this task", e);
    }
  }
}
