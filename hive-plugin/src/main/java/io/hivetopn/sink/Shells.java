package io.hivetopn.sink;

import io.hivetopn.compat.Fields;
import io.hivetopn.plan.edit.Splicing;
import io.hivetopn.plan.graph.Sinks;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.shell.TopNRowSink;
import io.hivetopn.shell.TopNVectorObjectHashSink;
import io.hivetopn.shell.TopNVectorRowSink;
import io.hivetopn.shell.TopNVectorUniformHashSink;
import io.hivetopn.task.Specs;
import java.util.ArrayList;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkDesc.ReduceSinkKeyType;

/**
 * Chooses the shell for one of Hive's sinks. The shell hashes as that sink would have: another
 * branch of a {@code UNION} may keep its own, and equal keys must meet on one reducer.
 */
final class Shells {

  private Shells() {}

  /** The action that puts a shell in the sink's place, and cannot fail. */
  static Runnable replacing(Operator<ReduceSinkDesc> sink, Vertex vertex, SinkSpec spec) {
    Operator<ReduceSinkDesc> shell;
    try {
      shell = newShell(sink, Specs.write(spec));
    } catch (HiveException e) {
      throw new IllegalStateException("Cannot stand in for " + sink, e);
    }
    // Not only the descriptor: in Hive 3.1, the operator's bucketingVersion chooses the hash.
    Fields.copy(sink, shell);
    shell.setParentOperators(new ArrayList<>());
    shell.setChildOperators(new ArrayList<>());
    return () -> {
      Splicing.replace(vertex, sink, shell);
      if (shell instanceof VectorizationOperator) {
        showInExplain(shell);
      }
    };
  }

  private static void showInExplain(Operator<ReduceSinkDesc> shell) {
    VectorReduceSinkDesc desc =
        (VectorReduceSinkDesc) ((VectorizationOperator) shell).getVectorDesc();
    desc.setVectorOp(shell.getClass());
    // The sink is native now, where Hive's heap had needed the slow one.
    if (desc.getHasPTFTopN() && Sinks.nativeVectorDesc(shell) != null) {
      desc.setHasPTFTopN(false);
      desc.setReduceSinkKeyType(ReduceSinkKeyType.MULTI_KEY);
    }
  }

  private static Operator<ReduceSinkDesc> newShell(Operator<ReduceSinkDesc> sink, String spec)
      throws HiveException {
    if (!(sink instanceof VectorizationOperator)) {
      return new TopNRowSink(sink, RowPruner.class.getName(), spec);
    }
    VectorizationOperator vectorSink = (VectorizationOperator) sink;
    VectorizationContext context = vectorSink.getInputVectorizationContext();
    VectorReduceSinkDesc desc = Sinks.nativeVectorDesc(sink);
    if (desc == null) {
      return new TopNVectorRowSink(
          sink, context, vectorSink.getVectorDesc(), RowPruner.class.getName(), spec);
    }
    return desc.getVectorReduceSinkInfo().getUseUniformHash()
        ? new TopNVectorUniformHashSink(sink, context, desc, BatchPruner.class.getName(), spec)
        : new TopNVectorObjectHashSink(sink, context, desc, BatchPruner.class.getName(), spec);
  }
}
