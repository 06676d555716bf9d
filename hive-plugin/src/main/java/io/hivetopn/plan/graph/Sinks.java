package io.hivetopn.plan.graph;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.exec.vector.reducesink.VectorReduceSinkLongOperator;
import org.apache.hadoop.hive.ql.exec.vector.reducesink.VectorReduceSinkMultiKeyOperator;
import org.apache.hadoop.hive.ql.exec.vector.reducesink.VectorReduceSinkObjectHashOperator;
import org.apache.hadoop.hive.ql.exec.vector.reducesink.VectorReduceSinkStringOperator;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkDesc;
import org.apache.hadoop.hive.serde2.binarysortable.BinarySortableSerDe;
import org.jspecify.annotations.Nullable;

/** Questions about Hive's kinds of sink. */
public final class Sinks {
  private static final List<Class<?>> REPLACEABLE =
      Arrays.asList(
          ReduceSinkOperator.class,
          VectorReduceSinkOperator.class,
          VectorReduceSinkObjectHashOperator.class,
          VectorReduceSinkLongOperator.class,
          VectorReduceSinkStringOperator.class,
          VectorReduceSinkMultiKeyOperator.class);

  private Sinks() {}

  private static boolean knows(Operator<ReduceSinkDesc> sink) {
    return REPLACEABLE.contains(sink.getClass())
        && BinarySortableSerDe.class
            .getName()
            .equals(sink.getConf().getKeySerializeInfo().getSerdeClassName());
  }

  /** A sink with a tag feeds a join. */
  public static boolean sortsOneInput(Operator<ReduceSinkDesc> sink) {
    return sink.getConf().getTag() == -1 && !Getters.keys(sink.getConf()).isEmpty();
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

  /** Hive's heap for windows needs the slow sink, but Hive prepares the native one all the same. */
  private static boolean isHeldBackOnlyByHeap(VectorReduceSinkDesc desc) {
    return desc.getHasPTFTopN()
        && desc.getIsVectorizationReduceSinkNativeEnabled()
        && desc.getEngine().equals("tez")
        && !desc.getHasDistinctColumns()
        && desc.getIsValueLazyBinary()
        && !desc.getIsUnexpectedCondition();
  }

  /** Whether the sink does more than sort: it also arranges rows for a table's buckets. */
  private static boolean fillsBuckets(ReduceSinkDesc sink) {
    return (sink.getBucketCols() != null && !sink.getBucketCols().isEmpty())
        || (sink.getWriteType() != null && sink.getWriteType() != AcidUtils.Operation.NOT_ACID);
  }

  /** Refused unless a shell can take this sink's place. */
  public static Outcome<Operator<ReduceSinkDesc>> ifReplaceable(Operator<ReduceSinkDesc> sink) {
    if (fillsBuckets(sink.getConf())) {
      return Outcome.refused(Reason.FILLS_BUCKETS);
    }
    return knows(sink)
        ? Outcome.of(sink)
        : Outcome.refused(
            Reason.UNKNOWN_SINK,
            sink.getClass().getName(),
            sink.getConf().getKeySerializeInfo().getSerdeClassName());
  }
}
