package io.hivetopn.filter;

import io.hivetopn.key.KeySpec;
import io.hivetopn.store.Bytes;
import io.hivetopn.store.GroupKey;
import io.hivetopn.store.Slice;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

/** The Top-N filter of a vertex in row mode. It names a group as a sink in row mode does. */
public final class RowFilter extends Filtering implements UnaryOperator<@Nullable Object> {
  private final ExprNodeEvaluator<?>[] evaluators;
  private final ObjectInspector[] inspectors;
  private final Object[] values;
  private final boolean hasGroups;
  private final @Nullable BestLoser loser;
  private final GroupKey wholeKey = new GroupKey();
  private final Slice group = new Slice();
  private final Slice order = new Slice();

  public RowFilter(
      Operator<?> filter, String spec, List<ExprNodeDesc> keys, Map<String, LongWritable> counters)
      throws HiveException {
    super(filter, spec, counters);
    hasGroups = !this.spec.testedKeys().group.isEmpty();
    evaluators = new ExprNodeEvaluator<?>[keys.size()];
    inspectors = new ObjectInspector[keys.size()];
    values = new Object[keys.size()];
    for (int i = 0; i < evaluators.length; i++) {
      evaluators[i] = ExprNodeEvaluatorFactory.get(keys.get(i), filter.getConfiguration());
      inspectors[i] = evaluators[i].initialize(filter.getInputObjInspectors()[0]);
    }
    KeySpec first =
        hasGroups || this.spec.keys.order.isEmpty() ? null : this.spec.keys.order.get(0);
    loser =
        first == null
            ? null
            : BestLoser.of(first, evaluators[first.index], inspectors[first.index]);
  }

  @Override
  public @Nullable Object apply(@Nullable Object row) {
    if (bypasses(1)) {
      return row;
    }
    try {
      boolean passes = (loser == null || !loser.beats(row)) && admits(row);
      tested(1, passes ? 1 : 0);
      return passes ? row : null;
    } catch (HiveException | SerDeException e) {
      throw new IllegalStateException("Error evaluating the keys of a Top-N filter", e);
    }
  }

  private boolean admits(@Nullable Object row) throws HiveException, SerDeException {
    writeKeys(row);
    if (spec.bound.k() == 0 || cutoffs.excludes(key.group(), order)) {
      if (loser != null) {
        loser.lastRowHasLost();
      }
      return false;
    }
    if (passed != null && !isRepeated(passed)) {
      count(passed, Bytes.prefix(order.bytes(), order.from(), order.length()));
    }
    return true;
  }

  private boolean isRepeated(PassedKeys keys) {
    wholeKey.setBytes(order.bytes(), order.from(), order.length() + group.length());
    return keys.hasSeen(wholeKey.fingerprint());
  }

  private void writeKeys(@Nullable Object row) throws HiveException, SerDeException {
    for (int i = 0; i < values.length; i++) {
      values[i] = evaluators[i].evaluate(row);
    }
    writer.write(values, inspectors);
    writer.viewOrder(order);
    writer.viewGroup(group);
    if (hasGroups) {
      key.group().setBytes(group.bytes(), group.from(), group.length());
    }
  }
}
