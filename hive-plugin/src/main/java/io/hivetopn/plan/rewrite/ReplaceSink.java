package io.hivetopn.plan.rewrite;

import static java.util.Collections.singletonList;

import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.spec.SinkSpec;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkDesc.ReduceSinkKeyType;

/** Puts one of our shells in the place of a sink. */
public final class ReplaceSink extends Edit {
  private final Operator<ReduceSinkDesc> sink;
  private final Vertex vertex;
  private final Operator<ReduceSinkDesc> shell;
  private final String description;

  public ReplaceSink(
      Operator<ReduceSinkDesc> sink, Vertex vertex, SinkSpec spec, String description)
      throws HiveException {
    this.sink = sink;
    this.vertex = vertex;
    this.description = description;
    shell = Shells.shellFor(sink, spec.encode());
  }

  @Override
  void apply() {
    Splicing.replace(vertex, sink, shell);
    if (shell instanceof VectorizationOperator) {
      VectorReduceSinkDesc desc =
          (VectorReduceSinkDesc) ((VectorizationOperator) shell).getVectorDesc();
      desc.setVectorOp(shell.getClass());
      // So that EXPLAIN shows the native sink, where Hive's heap had needed the slow one.
      if (desc.getHasPTFTopN() && Shells.nativeVectorDesc(shell) != null) {
        desc.setHasPTFTopN(false);
        desc.setReduceSinkKeyType(ReduceSinkKeyType.MULTI_KEY);
      }
    }
  }

  @Override
  List<Note> notes() {
    return singletonList(new Note(sink, Note.Topic.PRUNED, description));
  }

  @Override
  Operator<?> firstAffected() {
    return sink;
  }
}
