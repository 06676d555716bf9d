package io.hivetopn.firstpass;

import static java.util.Collections.emptyList;

import io.hivetopn.key.BatchKeys;
import io.hivetopn.key.Direction;
import io.hivetopn.key.GroupHashes;
import io.hivetopn.key.KeySpec;
import io.hivetopn.key.KeyWriter;
import io.hivetopn.key.Magnitudes;
import io.hivetopn.sketch.DistinctSketch;
import io.hivetopn.store.GroupKey;
import io.hivetopn.store.Slice;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.jspecify.annotations.Nullable;

/** Serializes the keys of each row, in row mode. */
final class GroupedSingleRows extends GroupedRows {
  /** The keys, and then the aggregate's argument if it has one. */
  private final ExprNodeEvaluator<?>[] evaluators;

  private final ObjectInspector[] inspectors;
  private final Object[] evaluated;
  private final int keyCount;
  private final KeyWriter writer;
  private final @Nullable Magnitudes magnitudes;

  /** Null unless the argument's distinct values are counted. */
  private final @Nullable KeyWriter valueWriter;

  private final GroupKey valueKey = new GroupKey();
  private final Slice serialized = new Slice();
  private final GroupKey key = new GroupKey();

  GroupedSingleRows(Operator<?> operator, FirstPassSpec spec, List<?> expressions)
      throws HiveException {
    evaluators = new ExprNodeEvaluator<?>[expressions.size()];
    inspectors = new ObjectInspector[expressions.size()];
    List<KeySpec> keys = new ArrayList<>();
    for (int i = 0; i < evaluators.length; i++) {
      ExprNodeDesc expression = (ExprNodeDesc) expressions.get(i);
      evaluators[i] = ExprNodeEvaluatorFactory.get(expression, operator.getConfiguration());
      inspectors[i] = evaluators[i].initialize(operator.getInputObjInspectors()[0]);
      keys.add(new KeySpec(expression.getTypeInfo(), i, new Direction(false, false)));
    }
    keyCount = keys.size() - spec.columns.order.size();
    evaluated = new Object[keys.size()];
    writer = writerOf(keys.subList(0, keyCount));
    magnitudes = spec.aggregate.counts() ? null : new Magnitudes(keys.get(keyCount).type);
    valueWriter =
        spec.aggregate == FirstPassSpec.Aggregate.DISTINCT_COUNT
            ? writerOf(keys.subList(keyCount, keys.size()))
            : null;
    size = 1;
    values[0] = 1;
  }

  @Override
  void readKeys(Object input) throws HiveException {
    for (int i = 0; i < keyCount; i++) {
      evaluated[i] = evaluators[i].evaluate(input);
    }
    hashes[0] = hash(writer, key);
  }

  private long hash(KeyWriter of, GroupKey into) throws HiveException {
    try {
      of.write(evaluated, inspectors);
    } catch (SerDeException e) {
      throw new HiveException(e);
    }
    of.viewGroup(serialized);
    into.setBytes(serialized.bytes(), serialized.from(), serialized.length());
    return of.isAmbiguous() ? GroupHashes.AMBIGUOUS : into.fingerprint();
  }

  private static KeyWriter writerOf(List<KeySpec> keys) {
    return new KeyWriter(new BatchKeys(keys, emptyList()), TiePolicy.ROWS);
  }

  @Override
  void readValues(Object input) throws HiveException {
    int argument = keyCount;
    if (argument == evaluators.length) {
      return;
    }
    Object value = evaluators[argument].evaluate(input);
    if (valueWriter != null) {
      evaluated[argument] = value;
      values[0] = DistinctSketch.valueOf(hash(valueWriter, valueKey));
      return;
    }
    isNull[0] = value == null;
    if (value != null && magnitudes != null) {
      Object writable =
          ((PrimitiveObjectInspector) inspectors[argument]).getPrimitiveWritableObject(value);
      values[0] = writable == null ? Double.NaN : magnitudes.of(writable);
    }
  }

  @Override
  GroupKey keyOf(Object input, int row) {
    return key;
  }
}
