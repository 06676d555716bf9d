package io.hivetopn.firstpass;

import static java.util.Collections.emptyList;

import io.hivetopn.key.BatchKeys;
import io.hivetopn.key.Direction;
import io.hivetopn.key.GroupHashes;
import io.hivetopn.key.KeySpec;
import io.hivetopn.key.KeyWriter;
import io.hivetopn.key.Magnitudes;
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
  private final Object[] keyValues;
  private final KeyWriter writer;
  private final @Nullable Magnitudes magnitudes;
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
    keyValues = new Object[keys.size() - spec.columns.order.size()];
    writer =
        new KeyWriter(
            new BatchKeys(keys.subList(0, keyValues.length), emptyList()), TiePolicy.ROWS);
    magnitudes =
        spec.aggregate == FirstPassSpec.Aggregate.COUNT
            ? null
            : new Magnitudes(keys.get(keyValues.length).type);
    size = 1;
    values[0] = 1;
  }

  @Override
  void readKeys(Object input) throws HiveException {
    for (int i = 0; i < keyValues.length; i++) {
      keyValues[i] = evaluators[i].evaluate(input);
    }
    try {
      writer.write(keyValues, inspectors);
    } catch (SerDeException e) {
      throw new HiveException(e);
    }
    writer.viewGroup(serialized);
    key.setBytes(serialized.bytes(), serialized.from(), serialized.length());
    hashes[0] = writer.isAmbiguous() ? GroupHashes.AMBIGUOUS : key.fingerprint();
  }

  @Override
  void readValues(Object input) throws HiveException {
    int argument = keyValues.length;
    if (argument == evaluators.length) {
      return;
    }
    Object value = evaluators[argument].evaluate(input);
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
