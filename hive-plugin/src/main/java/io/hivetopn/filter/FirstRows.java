package io.hivetopn.filter;

import io.hivetopn.task.Specs;
import io.hivetopn.task.Survivors;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

/**
 * Passes exactly the first k rows of a task. Hive's own limit would not do: it counts in a cache of
 * its container, so that a task that runs there a second time passes none.
 */
public final class FirstRows implements UnaryOperator<@Nullable Object> {
  private final Survivors survivors = new Survivors();
  private int rowsLeft;

  @SuppressWarnings("UnusedVariable") // The shell passes the same to each logic.
  public FirstRows(Operator<?> filter, String k, List<?> keys, Map<String, LongWritable> counters) {
    rowsLeft = Specs.read(k, Integer.class);
  }

  @Override
  public @Nullable Object apply(@Nullable Object input) {
    if (rowsLeft == 0) {
      return null;
    }
    if (!(input instanceof VectorizedRowBatch)) {
      rowsLeft--;
      return input;
    }
    VectorizedRowBatch batch = (VectorizedRowBatch) input;
    survivors.takeFirst(batch, Math.min(rowsLeft, batch.size));
    rowsLeft -= survivors.batch.size;
    return survivors.batch;
  }
}
