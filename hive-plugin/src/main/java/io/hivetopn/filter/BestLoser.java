package io.hivetopn.filter;

import io.hivetopn.key.KeySpec;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.jspecify.annotations.Nullable;

/**
 * The best first key, an integer, of the rows that a limit's filter has dropped. Once a row with 50
 * has lost under {@code ORDER BY x, y}, one with 51 has too, and need not be serialized.
 */
final class BestLoser {
  private final ExprNodeEvaluator<?> evaluator;
  private final PrimitiveObjectInspector inspector;
  private final boolean isDescending;

  /** Lower is better. */
  private long best = Long.MAX_VALUE;

  /** That of the last row, or the highest if it had a NULL. */
  private long last;

  private BestLoser(KeySpec key, ExprNodeEvaluator<?> evaluator, ObjectInspector inspector) {
    this.evaluator = evaluator;
    this.inspector = (PrimitiveObjectInspector) inspector;
    isDescending = key.direction.descending;
  }

  /** Null for a key of another type. */
  static @Nullable BestLoser of(
      KeySpec key, ExprNodeEvaluator<?> evaluator, ObjectInspector inspector) {
    return inspector.getTypeName().matches("(tiny|small|big)?int")
        ? new BestLoser(key, evaluator, inspector)
        : null;
  }

  boolean beats(@Nullable Object row) throws HiveException {
    Object value = evaluator.evaluate(row);
    if (value == null) {
      last = Long.MAX_VALUE;
      return false;
    }
    long number = PrimitiveObjectInspectorUtils.getLong(value, inspector);
    last = isDescending ? ~number : number;
    return last > best;
  }

  void lastRowHasLost() {
    best = Math.min(best, last);
  }
}
