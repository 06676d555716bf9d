package io.hivetopn.benchmarks.store;

import java.util.Collections;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** A Tez task's sink with ascending {@code bigint} keys, and no shuffle behind it. */
@SuppressWarnings("serial") // It is in no plan.
final class CountingSink extends ReduceSinkOperator {
  private final Configuration configuration = new Configuration(false);
  private long bytesSent;

  CountingSink(int keys) {
    super(new CompilationOpContext());
    configuration.set("hive.execution.engine", "tez");
    conf = new ReduceSinkDesc();
    conf.setKeyCols(
        Collections.nCopies(
            keys, new ExprNodeColumnDesc(TypeInfoFactory.longTypeInfo, "key", "", false)));
    conf.setNumDistributionKeys(keys);
    conf.setKeySerializeInfo(
        PlanUtils.getReduceKeyTableDesc(
            PlanUtils.getFieldSchemasFromColumnList(conf.getKeyCols(), "key"),
            "+".repeat(keys),
            "a".repeat(keys)));
    conf.setMaxMemoryAvailable(Runtime.getRuntime().maxMemory());
  }

  @Override
  public Configuration getConfiguration() {
    return configuration;
  }

  @Override
  public void collect(byte[] key, byte[] value, int hash) {
    bytesSent += key.length + value.length;
  }

  long bytesSent() {
    return bytesSent;
  }
}
