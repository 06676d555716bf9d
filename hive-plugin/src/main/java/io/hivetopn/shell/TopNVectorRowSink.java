package io.hivetopn.shell;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TopNHash;
import org.apache.hadoop.hive.ql.exec.vector.VectorReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorDesc;

/** The vector sink that takes its batches apart into rows. */
public final class TopNVectorRowSink extends VectorReduceSinkOperator {
  private static final long serialVersionUID = 1L;

  private String logicClass = "";
  private String spec = "";

  /** For Kryo. */
  private TopNVectorRowSink() {}

  public TopNVectorRowSink(
      Operator<ReduceSinkDesc> stock,
      VectorizationContext context,
      VectorDesc vectorDesc,
      String logicClass,
      String spec)
      throws HiveException {
    super(stock.getCompilationOpContext(), stock.getConf(), context, vectorDesc);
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
