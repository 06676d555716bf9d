package io.hivetopn.sink;

import io.hivetopn.cutoff.Counting;
import io.hivetopn.cutoff.CutoffPredicate;
import io.hivetopn.key.BatchKeys;
import io.hivetopn.shuffle.ValueFormat;
import io.hivetopn.shuffle.ValueWriter;
import io.hivetopn.store.RowKey;
import io.hivetopn.store.Slice;
import io.hivetopn.task.Survivors;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.io.HiveKey;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

/**
 * Prunes a native vector sink: narrows each batch before the sink serializes it, and then stores
 * the survivors, which the sink hands over one by one in the order of the selection.
 */
public final class BatchPruner extends TopNHashAdapter
    implements UnaryOperator<VectorizedRowBatch>, BooleanSupplier {
  private final ReduceSinkDesc sink;
  private final VectorExpression[] keyExpressions;
  private final CutoffPredicate predicate;

  private final Survivors survivors = new Survivors();

  /** Null where the sink serializes the values itself. */
  private final @Nullable ValueWriter values;

  /** What the sink has been given, and how many of its rows it has handed over. */
  private VectorizedRowBatch given = survivors.batch;

  private int rowsPlaced;
  private boolean isBypassed;

  public BatchPruner(
      Operator<ReduceSinkDesc> sink, String spec, Map<String, LongWritable> counters) {
    super(sink, spec, /* limitInBlocks= */ null, counters);
    this.sink = sink.getConf();
    VectorReduceSinkDesc vectorDesc =
        (VectorReduceSinkDesc) ((VectorizationOperator) sink).getVectorDesc();
    VectorReduceSinkInfo columns = vectorDesc.getVectorReduceSinkInfo();
    VectorExpression[] computedKeys = columns.getReduceSinkKeyExpressions();
    keyExpressions = computedKeys == null ? new VectorExpression[0] : computedKeys;
    BatchKeys keys =
        BatchKeys.of(this.sink, columns, this.spec.groupColumns, this.spec.orderColumns);
    predicate = new CutoffPredicate(pruner.cutoffs, this.spec.bound, keys, Counting.EVERY_ROW);
    TypeInfo[] types = columns.getReduceSinkValueTypeInfos();
    boolean writesValues =
        this.spec.blocks != null && !vectorDesc.getIsEmptyValue() && ValueFormat.covers(types);
    values = writesValues ? new ValueWriter(types, columns.getReduceSinkValueColumnMap()) : null;
  }

  /** Whether the sink is to leave the values to this. */
  @Override
  public boolean getAsBoolean() {
    return values != null;
  }

  /**
   * Computes the keys for the sink, and returns the rows of the batch that the sink has to
   * serialize.
   */
  @Override
  public VectorizedRowBatch apply(VectorizedRowBatch batch) {
    if (batch.size == 0) {
      return batch;
    }
    computeKeys(batch);
    isBypassed = bypasses(batch.size);
    given = isBypassed ? batch : survivors.batch;
    if (!isBypassed) {
      survivors.narrow(batch, predicate);
      pruner.countExcluded(batch.size - survivors.batch.size);
    }
    rowsPlaced = 0;
    if (values != null) {
      values.startBatch();
    }
    return given;
  }

  /** By now the sink has computed the values' columns. */
  @Override
  void view(BytesWritable serialized, Slice view) {
    if (values == null) {
      super.view(serialized, view);
    } else {
      values.view(given, rowsPlaced - 1, view);
    }
  }

  @Override
  boolean place(HiveKey key, RowKey rowKey) {
    rowsPlaced++;
    if (isBypassed) {
      return false;
    }
    int row = given.selected[rowsPlaced - 1];
    int from = layout.groupEnd(key.getBytes());
    predicate.readGroup(row, rowKey.group());
    rowKey.setOrder(from, layout.orderEnd(key, from), predicate.prefix(row));
    return true;
  }

  private void computeKeys(VectorizedRowBatch batch) {
    try {
      for (VectorExpression key : keyExpressions) {
        key.evaluate(batch);
      }
    } catch (HiveException e) {
      throw new IllegalStateException("Error evaluating the keys " + sink.getKeyColString(), e);
    }
  }
}
