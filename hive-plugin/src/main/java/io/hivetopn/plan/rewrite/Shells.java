package io.hivetopn.plan.rewrite;

import io.hivetopn.compat.Fields;
import io.hivetopn.shell.TopNFilter;
import io.hivetopn.shell.TopNRowSink;
import io.hivetopn.shell.TopNVectorObjectHashSink;
import io.hivetopn.shell.TopNVectorRowSink;
import io.hivetopn.shell.TopNVectorUniformHashSink;
import java.util.ArrayList;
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
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkDesc;
import org.apache.hadoop.hive.serde2.binarysortable.BinarySortableSerDe;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the shell for one of Hive's sinks. The shell hashes as that sink would have: another
 * branch of a {@code UNION} may keep its own, and equal keys must meet on one reducer.
 */
public final class Shells {
  private static final List<Class<?>> REPLACEABLE =
      Arrays.asList(
          ReduceSinkOperator.class,
          VectorReduceSinkOperator.class,
          VectorReduceSinkObjectHashOperator.class,
          VectorReduceSinkLongOperator.class,
          VectorReduceSinkStringOperator.class,
          VectorReduceSinkMultiKeyOperator.class);

  private Shells() {}

  /** Whether a shell can stand in for this sink. */
  public static boolean knows(Operator<ReduceSinkDesc> sink) {
    return REPLACEABLE.contains(sink.getClass())
        && BinarySortableSerDe.class
            .getName()
            .equals(sink.getConf().getKeySerializeInfo().getSerdeClassName());
  }

  /** The descriptor of a sink whose shell will take whole batches, or null for any other. */
  public static @Nullable VectorReduceSinkDesc nativeVectorDesc(Operator<ReduceSinkDesc> sink) {
    if (!(sink instanceof VectorizationOperator)) {
      return null;
    }
    VectorReduceSinkDesc desc =
        (VectorReduceSinkDesc) ((VectorizationOperator) sink).getVectorDesc();
    return !(sink instanceof VectorReduceSinkOperator) || isHeldBackOnlyByHeap(desc) ? desc : null;
  }

  /** A shell that is linked to no other operator yet. */
  static Operator<ReduceSinkDesc> shellFor(Operator<ReduceSinkDesc> sink, String spec)
      throws HiveException {
    Operator<ReduceSinkDesc> shell = newShell(sink, spec);
    // Not only the descriptor: in Hive 3.1, the operator's bucketingVersion chooses the hash.
    Fields.copy(sink, shell);
    shell.setParentOperators(new ArrayList<>());
    shell.setChildOperators(new ArrayList<>());
    return shell;
  }

  /** A filter that is linked to no other operator yet, for the rows that this one gives or gets. */
  static Operator<?> filterBeside(
      Operator<?> neighbour, String logic, String spec, List<?> expressions) {
    TopNFilter filter =
        new TopNFilter(
            neighbour.getCompilationOpContext(), "io.hivetopn.exec." + logic, spec, expressions);
    // Never evaluated. EXPLAIN shows it as the predicate.
    filter.setConf(new FilterDesc(new ExprNodeConstantDesc("hive-topn"), false));
    return filter;
  }

  private static Operator<ReduceSinkDesc> newShell(Operator<ReduceSinkDesc> sink, String spec)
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
