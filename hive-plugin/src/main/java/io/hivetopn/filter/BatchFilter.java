package io.hivetopn.filter;

import io.hivetopn.cutoff.CutoffPredicate;
import io.hivetopn.key.GroupColumns;
import io.hivetopn.store.GroupKey;
import io.hivetopn.store.Slice;
import io.hivetopn.store.TiePolicy;
import io.hivetopn.task.Survivors;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

/** The Top-N filter of a vectorized vertex. It serializes only the keys that count. */
public final class BatchFilter extends Filtering
    implements UnaryOperator<@Nullable VectorizedRowBatch> {
  /** The next operator's own, which it has prepared, and will run again on the survivors. */
  private final VectorExpression[] computedKeys;

  private final CutoffPredicate predicate;
  private final Survivors survivors = new Survivors();
  private final GroupColumns allKeys;
  private final GroupKey wholeKey = new GroupKey();
  private final Slice order = new Slice();

  public BatchFilter(
      Operator<?> filter,
      String spec,
      List<VectorExpression> computedKeys,
      Map<String, LongWritable> counters) {
    super(filter, spec, counters);
    this.computedKeys = computedKeys.toArray(new VectorExpression[0]);

    predicate =
        new CutoffPredicate(cutoffs, this.spec.bound, this.spec.testedKeys(), this.spec.counting);
    allKeys = new GroupColumns(this.spec.keys.all());
  }

  @Override
  public @Nullable VectorizedRowBatch apply(@Nullable VectorizedRowBatch batch) {
    if (batch == null || batch.size == 0 || bypasses(batch.size)) {
      return batch;
    }
    try {
      for (VectorExpression computed : computedKeys) {
        computed.evaluate(batch);
      }
    } catch (HiveException e) {
      throw new IllegalStateException("Error evaluating the keys of a Top-N filter", e);
    }
    survivors.narrow(batch, predicate);
    VectorizedRowBatch kept = survivors.batch;
    if (passed != null) {
      int candidates = kept.size;
      kept.size = 0;
      for (int i = 0; i < candidates; i++) {
        if (admits(passed, batch.cols, kept.selected[i])) {
          kept.selected[kept.size++] = kept.selected[i];
        }
      }
    }
    tested(batch.size, kept.size);
    if (kept.size == batch.size) {
      return batch;
    }
    return kept.size == 0 ? null : kept;
  }

  /** Earlier rows of the same batch may have tightened the cutoff. */
  private boolean admits(PassedKeys keys, ColumnVector[] vectors, int row) {
    if (spec.bound.policy() == TiePolicy.DISTINCT_KEYS) {
      allKeys.read(vectors, row, wholeKey);
      if (keys.hasSeen(wholeKey.fingerprint())) {
        return true;
      }
    }
    writer.write(vectors, row);
    writer.viewOrder(order);
    predicate.readGroup(row, key.group());
    if (cutoffs.excludes(key.group(), order)) {
      return false;
    }
    count(keys, predicate.prefix(row));
    return true;
  }
}
