package io.hivetopn.shell;

import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TopNHash;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.reducesink.VectorReduceSinkObjectHashOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorDesc;

/** The native vector sink that hashes its partition columns. */
public final class TopNVectorObjectHashSink extends VectorReduceSinkObjectHashOperator {
  private static final long serialVersionUID = 1L;

  private String logicClass = "";
  private String spec = "";

  /** For Kryo. */
  private TopNVectorObjectHashSink() {}

  public TopNVectorObjectHashSink(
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
    // Hive prepares the keys, but only the pruner computes them: rand() would differ a second time.
    reduceSinkKeyExpressions = vectorReduceSinkInfo.getReduceSinkKeyExpressions();
    isEmptyValue = vectorDesc.getIsEmptyValue();
    super.initializeOp(hconf);
    reduceSinkKeyExpressions = null;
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
    // Hive then computes the values, but does not serialize them.
    isEmptyValue |= ((BooleanSupplier) reducerHash).getAsBoolean();
  }

  @Override
  @SuppressWarnings("unchecked") // BatchPruner implements it.
  public void process(Object batch, int tag) throws HiveException {
    super.process(((UnaryOperator<Object>) reducerHash).apply(batch), tag);
  }
}
