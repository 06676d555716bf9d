package io.hivetopn.qtests;

import java.lang.reflect.Proxy;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.ForwardOperator;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.tez.TezContext;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ForwardDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.tez.runtime.api.ProcessorContext;

/**
 * Runs a query as an application master would that was restarted after the first pass: the query's
 * own scan lists its files anew, and its tasks are told of a second attempt.
 */
public final class RestartedMaster extends PlanTampering.OnVertices {
  @Override
  void change(List<BaseWork> vertices) {
    MapWork own =
        (MapWork) vertices.stream().filter(v -> v.getName().equals("Map 1")).findAny().get();
    own.getPathToPartitionInfo()
        .values()
        .forEach(partition -> partition.setInputFileFormatClass(MapredParquetInputFormat.class));
    Operator<?> scan = own.getAnyRootOperator();
    Operator<?> child = scan.getChildOperators().get(0);
    SecondAttempt added = new SecondAttempt();
    added.setCompilationOpContext(scan.getCompilationOpContext());
    added.setConf(new ForwardDesc());
    added.initOperatorId();
    added.getParentOperators().add(scan);
    added.getChildOperators().add(child);
    scan.replaceChild(child, added);
    child.replaceParent(scan, added);
  }

  /** Starts before the operators after it, and passes on all that it gets. */
  public static final class SecondAttempt extends ForwardOperator {
    private static final long serialVersionUID = 1L;

    @Override
    protected void initializeOp(Configuration conf) throws HiveException {
      super.initializeOp(conf);
      TezContext task = (TezContext) MapredContext.get();
      ProcessorContext real = task.getTezProcessorContext();
      task.setTezProcessorContext(
          (ProcessorContext)
              Proxy.newProxyInstance(
                  ProcessorContext.class.getClassLoader(),
                  new Class<?>[] {ProcessorContext.class},
                  (proxy, method, arguments) ->
                      method.getName().equals("getDAGAttemptNumber")
                          ? (Object) 2
                          : method.invoke(real, arguments)));
    }
  }
}
