package io.hivetopn.firstpass;

import io.hivetopn.key.GroupColumns;
import io.hivetopn.key.GroupHashes;
import io.hivetopn.key.KeySpec;
import io.hivetopn.key.Magnitudes;
import io.hivetopn.sketch.DistinctSketch;
import io.hivetopn.store.GroupKey;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/** Reads the columns of batches. */
final class GroupedBatches extends GroupedRows {
  /** The aggregation's own. In a first pass, they include that of the aggregate's argument. */
  private final VectorExpression[] computed;

  private final GroupHashes hasher;
  private final GroupColumns keys;
  private final GroupKey key = new GroupKey();

  /** Negative for {@code count(*)}. */
  private final int valueColumn;

  private final @Nullable Magnitudes magnitudes;

  /** Null unless the argument's distinct values are counted. */
  private final @Nullable GroupHashes valueHasher;

  private long[] valueHashes = {};
  private int[] everyRow = {};

  GroupedBatches(FirstPassSpec spec, List<?> expressions) {
    computed = expressions.toArray(new VectorExpression[0]);
    hasher = new GroupHashes(spec.columns.group);
    keys = new GroupColumns(spec.columns.group);
    List<KeySpec> argument = spec.columns.order;
    valueColumn = argument.isEmpty() ? -1 : argument.get(0).index;
    magnitudes = spec.aggregate.counts() ? null : new Magnitudes(argument.get(0).type);
    valueHasher =
        spec.aggregate == FirstPassSpec.Aggregate.DISTINCT_COUNT ? new GroupHashes(argument) : null;
  }

  @Override
  void readKeys(Object input) throws HiveException {
    VectorizedRowBatch batch = (VectorizedRowBatch) input;
    size = batch.size;
    if (size == 0) {
      return;
    }
    int places = size;
    for (int i = 0; i < size && batch.selectedInUse; i++) {
      places = Math.max(places, batch.selected[i] + 1);
    }
    if (everyRow.length < places) {
      everyRow = IntStream.range(0, Math.max(places, VectorizedRowBatch.DEFAULT_SIZE)).toArray();
      hashes = new long[everyRow.length];
      valueHashes = new long[everyRow.length];
      values = new double[everyRow.length];
      isNull = new boolean[everyRow.length];
    }
    rows = batch.selectedInUse ? batch.selected : everyRow;
    for (VectorExpression expression : computed) {
      expression.evaluate(batch);
    }
    hasher.hash(batch.cols, rows, size, hashes);
  }

  @Override
  void readValues(Object input) {
    if (valueColumn < 0) {
      Arrays.fill(values, 1);
      return;
    }
    ColumnVector[] columns = ((VectorizedRowBatch) input).cols;
    if (valueHasher != null && size > 0) {
      valueHasher.hash(columns, rows, size, valueHashes);
      for (int i = 0; i < size; i++) {
        values[rows[i]] = DistinctSketch.valueOf(valueHashes[rows[i]]);
      }
      return;
    }
    ColumnVector vector = columns[valueColumn];
    for (int i = 0; i < size; i++) {
      int at = vector.isRepeating ? 0 : rows[i];
      isNull[rows[i]] = !vector.noNulls && vector.isNull[at];
      values[rows[i]] = magnitudes == null || isNull[rows[i]] ? 1 : magnitudes.of(vector, at);
    }
  }

  @Override
  GroupKey keyOf(Object input, int row) {
    keys.read(((VectorizedRowBatch) input).cols, row, key);
    return key;
  }
}
