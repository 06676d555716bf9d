package io.hivetopn.shell;

import static java.util.Objects.requireNonNull;

import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationBufferRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationDesc;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.aggregates.VectorAggregateExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate of a vectorized hash aggregation. Its logic is another, and is told what to do by
 * the name in the descriptor.
 */
public final class TopNVectorAggregate extends VectorAggregateExpression {
  private static final long serialVersionUID = 1L;

  private transient @Nullable VectorAggregateExpression logic;

  /** For Hive's vectorizer, which only asks whether it matches. */
  public TopNVectorAggregate() {}

  public TopNVectorAggregate(VectorAggregationDesc desc) throws ReflectiveOperationException {
    super(desc);
    Class<?> loaded = JavaUtils.loadClass("io.hivetopn.maxby.BatchEvaluator");
    logic =
        (VectorAggregateExpression)
            loaded.getConstructor(VectorAggregationDesc.class).newInstance(desc);
  }

  @Override
  public boolean matches(
      String name,
      ColumnVector.Type input,
      ColumnVector.Type output,
      GenericUDAFEvaluator.Mode of) {
    return true;
  }

  @Override
  public AggregationBuffer getNewAggregationBuffer() throws HiveException {
    return requireNonNull(logic).getNewAggregationBuffer();
  }

  @Override
  public void aggregateInput(AggregationBuffer group, VectorizedRowBatch batch)
      throws HiveException {
    requireNonNull(logic).aggregateInput(group, batch);
  }

  @Override
  public void aggregateInputSelection(
      VectorAggregationBufferRow[] groups, int aggregate, VectorizedRowBatch batch)
      throws HiveException {
    requireNonNull(logic).aggregateInputSelection(groups, aggregate, batch);
  }

  @Override
  public void assignRowColumn(
      VectorizedRowBatch batch, int row, int column, AggregationBuffer group) throws HiveException {
    requireNonNull(logic).assignRowColumn(batch, row, column, group);
  }

  @Override
  public void reset(AggregationBuffer group) {
    group.reset();
  }

  @Override
  public long getAggregationBufferFixedSize() {
    return requireNonNull(logic).getAggregationBufferFixedSize();
  }

  @Override
  public boolean hasVariableSize() {
    return true;
  }
}
