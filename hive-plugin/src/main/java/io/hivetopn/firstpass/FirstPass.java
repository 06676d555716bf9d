package io.hivetopn.firstpass;

import io.hivetopn.compat.Getters;
import io.hivetopn.compat.Setters;
import io.hivetopn.key.GroupHashes;
import io.hivetopn.sketch.Sketch;
import io.hivetopn.task.Counter;
import io.hivetopn.task.Specs;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.io.LongWritable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One task of a first pass, which sketches its rows. It gives up as soon as they show few groups or
 * no skew, and its sketch is then empty.
 */
public final class FirstPass implements Predicate<Object>, Supplier<byte[]> {
  private static final Logger LOG = LoggerFactory.getLogger(FirstPass.class);

  /** Two rows to a bucket. Later trials come each time that the rows have doubled. */
  private static final int FIRST_TRIAL_ROWS = 1 << 17;

  private final GroupedRows input;
  private final Sketch sketch;
  private final Map<String, LongWritable> counters;

  /** The least {@code min} is the greatest {@code max} of the negated values. */
  private final int sign;

  private final boolean nullMayWin;
  private long rowsRead;
  private long nextTrial;

  /** From the start, where {@link CandidateFilter} would not use the result. */
  private boolean gaveUp = Getters.isMasterRestarted();

  public FirstPass(
      Operator<?> operator, String encoded, List<?> expressions, Map<String, LongWritable> counters)
      throws HiveException {
    FirstPassSpec spec = Specs.read(encoded, FirstPassSpec.class);
    this.counters = spec.share.counters(counters);
    // This vertex has no aggregation to prepare them.
    for (Object expression : expressions) {
      if (expression instanceof VectorExpression) {
        Setters.prepare((VectorExpression) expression, operator.getConfiguration());
      }
    }
    input = GroupedRows.of(operator, spec, expressions);
    int buckets = Sketch.bucketsFor(spec.k, spec.share.bytesFor(operator.getConf()));
    sketch = spec.newSketch(buckets);
    sign = spec.aggregate == FirstPassSpec.Aggregate.MIN ? -1 : 1;
    nullMayWin = spec.nullsFirst && !spec.aggregate.counts();
    nextTrial = Math.max(FIRST_TRIAL_ROWS, 2L * buckets);
  }

  @Override
  public boolean test(Object rows) {
    if (gaveUp) {
      return false;
    }
    try {
      input.readKeys(rows);
      input.readValues(rows);
    } catch (HiveException e) {
      throw new IllegalStateException("Error evaluating the keys of a first pass", e);
    }
    for (int i = 0; i < input.size; i++) {
      add(rows, input.rows[i]);
    }
    rowsRead += input.size;
    if (rowsRead >= nextTrial) {
      nextTrial *= 2;
      gaveUp = !sketch.isPromising();
    }
    return !gaveUp;
  }

  @Override
  public byte[] get() {
    Counter.TOPN_FIRST_PASS_ROWS.report(rowsRead, counters);
    LOG.info("A first pass has read {} rows{}", rowsRead, gaveUp ? ", and given up" : "");
    return gaveUp ? new byte[0] : sketch.encode();
  }

  private void add(Object rows, int row) {
    long hash = input.hashes[row];
    if (hash == GroupHashes.AMBIGUOUS) {
      return;
    }
    double value = sign * input.values[row];
    if (input.isNull[row]) {
      // If the group has no other value, its aggregate is NULL.
      if (nullMayWin) {
        sketch.addUnbounded(hash);
      }
    } else if (Double.isNaN(value)) {
      sketch.addUnbounded(hash);
    } else if (sketch.add(hash, value)) {
      sketch.track(hash, input.keyOf(rows, row), value);
    }
  }
}
