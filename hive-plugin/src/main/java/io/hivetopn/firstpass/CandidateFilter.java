package io.hivetopn.firstpass;

import io.hivetopn.compat.Getters;
import io.hivetopn.key.GroupHashes;
import io.hivetopn.sketch.Candidates;
import io.hivetopn.task.Counter;
import io.hivetopn.task.Specs;
import io.hivetopn.task.Survivors;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.DynamicValue;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

/**
 * Drops the rows of groups that a first pass has ruled out. Any other group keeps all of its rows,
 * so each of its aggregates is exact.
 */
public final class CandidateFilter implements UnaryOperator<@Nullable Object>, AutoCloseable {
  private final GroupedRows input;

  /** Null if the first pass gave up. */
  private final @Nullable Candidates candidates;

  private final Survivors survivors = new Survivors();
  private final Map<String, LongWritable> counters;
  private long rowsSeen;
  private long rowsKept;

  public CandidateFilter(
      Operator<?> filter, String encoded, List<?> expressions, Map<String, LongWritable> counters)
      throws HiveException {
    FirstPassSpec spec = Specs.read(encoded, FirstPassSpec.class);
    this.counters = spec.share.counters(counters);
    input = GroupedRows.of(filter, spec, expressions);
    // Hive has waited for the broadcast before it starts any operator.
    DynamicValue broadcast = new DynamicValue(spec.id, TypeInfoFactory.binaryTypeInfo);
    broadcast.setConf(filter.getConfiguration());
    BytesWritable bits = (BytesWritable) broadcast.getWritableValue();
    // A restarted master may have kept the first pass's result, and listed this scan's files anew.
    // Tasks that finished before it stay right: a group that they thinned is still below the
    // cutoff.
    candidates =
        bits == null || bits.getLength() == 0 || Getters.isMasterRestarted()
            ? null
            : new Candidates(bits.copyBytes());
  }

  @Override
  public @Nullable Object apply(@Nullable Object rows) {
    VectorizedRowBatch batch =
        rows instanceof VectorizedRowBatch ? (VectorizedRowBatch) rows : null;
    int size = batch == null ? 1 : batch.size;
    rowsSeen += size;
    if (candidates == null || rows == null) {
      rowsKept += size;
      return rows;
    }
    try {
      input.readKeys(rows);
    } catch (HiveException e) {
      throw new IllegalStateException("Error evaluating the keys of a Top-N filter", e);
    }
    IntPredicate survives =
        row -> input.hashes[row] == GroupHashes.AMBIGUOUS || candidates.contain(input.hashes[row]);
    if (batch == null) {
      rowsKept += survives.test(0) ? 1 : 0;
      return survives.test(0) ? rows : null;
    }
    survivors.keep(batch, survives);
    rowsKept += survivors.batch.size;
    return survivors.batch.size == 0 ? null : survivors.batch;
  }

  @Override
  public void close() {
    Counter.TOPN_FILTER_ROWS_DROPPED.report(rowsSeen - rowsKept, counters);
    Counter.TOPN_FILTER_ROWS_AGGREGATED.report(rowsKept, counters);
  }
}
