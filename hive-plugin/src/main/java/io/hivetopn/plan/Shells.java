package io.hivetopn.plan;

import io.hivetopn.compat.Getters;
import io.hivetopn.shell.TopNRowSink;
import io.hivetopn.shell.TopNVectorObjectHashSink;
import io.hivetopn.shell.TopNVectorRowSink;
import io.hivetopn.shell.TopNVectorUniformHashSink;
import io.hivetopn.spec.SinkSpec;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.exec.vector.reducesink.VectorReduceSinkLongOperator;
import org.apache.hadoop.hive.ql.exec.vector.reducesink.VectorReduceSinkMultiKeyOperator;
import org.apache.hadoop.hive.ql.exec.vector.reducesink.VectorReduceSinkObjectHashOperator;
import org.apache.hadoop.hive.ql.exec.vector.reducesink.VectorReduceSinkStringOperator;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkDesc.ReduceSinkKeyType;
import org.apache.hadoop.hive.serde2.binarysortable.BinarySortableSerDe;
import org.jspecify.annotations.Nullable;

/**
 * Puts a shell in the place of one of Hive's sinks. The shell hashes as that sink would have, since
 * another branch of a {@code UNION} may keep its own.
 */
final class Shells {
  private static final List<Class<?>> REPLACEABLE =
      Arrays.asList(
          ReduceSinkOperator.class,
          VectorReduceSinkOperator.class,
          VectorReduceSinkObjectHashOperator.class,
          VectorReduceSinkLongOperator.class,
          VectorReduceSinkStringOperator.class,
          VectorReduceSinkMultiKeyOperator.class);

  private Shells() {}

  static boolean isShell(Operator<?> operator) {
    return operator.getClass().getPackage().equals(TopNRowSink.class.getPackage());
  }

  /** Why no shell can stand in for this sink, or null if one can. */
  static @Nullable String obstacle(Operator<ReduceSinkDesc> sink) {
    ReduceSinkDesc desc = sink.getConf();
    if (Getters.keys(desc).isEmpty() || desc.getTag() != -1) {
      return "this shuffle feeds a join, or has no key";
    }
    if ((desc.getBucketCols() != null && !desc.getBucketCols().isEmpty())
        || (desc.getWriteType() != null && desc.getWriteType() != AcidUtils.Operation.NOT_ACID)) {
      return "this shuffle also arranges the rows for a bucketed or transactional table";
    }
    String keyFormat = desc.getKeySerializeInfo().getSerdeClassName();
    if (!REPLACEABLE.contains(sink.getClass())
        || !BinarySortableSerDe.class.getName().equals(keyFormat)) {
      return "the sink " + sink.getClass().getName() + " with keys in " + keyFormat + " is unknown";
    }
    return null;
  }

  /** The descriptor of a sink whose shell will take whole batches, or null for any other. */
  static @Nullable VectorReduceSinkDesc nativeVectorDesc(Operator<ReduceSinkDesc> sink) {
    if (!(sink instanceof VectorizationOperator)) {
      return null;
    }
    VectorReduceSinkDesc desc =
        (VectorReduceSinkDesc) ((VectorizationOperator) sink).getVectorDesc();
    return !(sink instanceof VectorReduceSinkOperator) || isHeldBackOnlyByHeap(desc) ? desc : null;
  }

  /** Returns the shell. */
  static Operator<ReduceSinkDesc> swap(
      Operator<ReduceSinkDesc> sink, Vertex vertex, SinkSpec spec, List<Runnable> edits)
      throws HiveException {
    Operator<ReduceSinkDesc> shell = shellFor(sink, spec.encode());
    shell.setSchema(sink.getSchema());
    edits.add(() -> vertex.replace(sink, shell));
    edits.add(() -> HiveBounds.turnHeapOff(sink.getConf()));
    if (shell instanceof VectorizationOperator) {
      edits.add(
          () -> ((VectorizationOperator) shell).getVectorDesc().setVectorOp(shell.getClass()));
    }
    VectorReduceSinkDesc vectorDesc = nativeVectorDesc(sink);
    if (vectorDesc != null && vectorDesc.getHasPTFTopN()) {
      edits.add(() -> vectorDesc.setHasPTFTopN(false));
      edits.add(() -> vectorDesc.setReduceSinkKeyType(ReduceSinkKeyType.MULTI_KEY));
    }
    return shell;
  }

  private static Operator<ReduceSinkDesc> shellFor(Operator<ReduceSinkDesc> sink, String spec)
      throws HiveException {
    if (!(sink instanceof VectorizationOperator)) {
      return new TopNRowSink(sink, spec);
    }
    VectorizationOperator vectorSink = (VectorizationOperator) sink;
    VectorizationContext context = vectorSink.getInputVectorizationContext();
    VectorReduceSinkDesc desc = nativeVectorDesc(sink);
    if (desc == null) {
      return new TopNVectorRowSink(sink, context, vectorSink.getVectorDesc(), spec);
    }
    return desc.getVectorReduceSinkInfo().getUseUniformHash()
        ? new TopNVectorUniformHashSink(sink, context, desc, spec)
        : new TopNVectorObjectHashSink(sink, context, desc, spec);
  }

  /** Hive's heap for windows needs the slow sink, but Hive prepares the native one all the same. */
  private static boolean isHeldBackOnlyByHeap(VectorReduceSinkDesc desc) {
    return desc.getHasPTFTopN()
        && desc.getIsVectorizationReduceSinkNativeEnabled()
        && desc.getEngine().equals("tez")
        && !desc.getHasDistinctColumns()
        && desc.getIsValueLazyBinary()
        && !desc.getIsUnexpectedCondition();
  }
}
