package io.hivetopn.key;

import io.hivetopn.compat.Getters;
import io.hivetopn.store.TiePolicy;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.io.HiveKey;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/**
 * Finds the group and the order in a sink's serialized key, and tells which keys are ambiguous.
 *
 * <pre>
 * | group columns | order columns | columns that do not count |
 * </pre>
 *
 * <p>The store compares bytes, but a reducer may compare values. Under {@code rank() <= 1}, a
 * row-mode reducer finds −0.0 and 0.0 tied, and returns both; a store that held −0.0 would drop
 * 0.0. The same goes for invalid UTF-8 and its replacement. A key with such a value is
 * <em>ambiguous</em>. It is sent and never stored, so it neither counts towards k nor becomes a
 * cutoff. A cutoff may still exclude it, since that cutoff ties only with its own bytes.
 */
public final class KeyLayout {
  private final SerializedField[] group;
  private final SerializedField[] order;
  private final boolean hasGroups;
  private final boolean orderEndsKey;
  private final boolean groupCanBeAmbiguous;
  private final boolean orderCanBeAmbiguous;

  public KeyLayout(ReduceSinkDesc sink, int groupColumns, int orderColumns, TiePolicy policy) {
    int orderEnd = groupColumns + orderColumns;
    group = fields(sink, 0, groupColumns);
    order = fields(sink, groupColumns, orderEnd);
    hasGroups = varyingKeys(sink, groupColumns).findAny().isPresent();
    // Not the number of distribution keys, which stays as it was when Hive merges in a longer key.
    orderEndsKey = orderEnd == Getters.keys(sink).size();
    groupCanBeAmbiguous = SerializedField.anyCanBeAmbiguous(group);
    // Where k counts rows, the reducer never asks which are peers.
    orderCanBeAmbiguous = policy.keepsTies() && SerializedField.anyCanBeAmbiguous(order);
  }

  /** Of the first keys, those that are no constant, as the stand-in for a PARTITION BY is. */
  static IntStream varyingKeys(ReduceSinkDesc sink, int keys) {
    List<ExprNodeDesc> all = Getters.keys(sink);
    return IntStream.range(0, keys).filter(key -> !(all.get(key) instanceof ExprNodeConstantDesc));
  }

  /** False if all rows are of one group. */
  public boolean hasGroups() {
    return hasGroups;
  }

  public int groupEnd(byte[] key) {
    return SerializedField.skipAll(group, key, 0);
  }

  public int orderEnd(HiveKey key, int groupEnd) {
    return orderEndsKey
        ? key.getDistKeyLength()
        : SerializedField.skipAll(order, key.getBytes(), groupEnd);
  }

  public boolean isAmbiguous(byte[] key) {
    return (groupCanBeAmbiguous && SerializedField.anyIsAmbiguous(group, key, 0))
        || (orderCanBeAmbiguous && SerializedField.anyIsAmbiguous(order, key, groupEnd(key)));
  }

  private static SerializedField[] fields(ReduceSinkDesc sink, int from, int to) {
    List<ExprNodeDesc> keys = Getters.keys(sink);
    SerializedField[] fields = new SerializedField[to - from];
    for (int i = from; i < to; i++) {
      fields[i - from] = new SerializedField(keys.get(i).getTypeInfo(), Direction.of(sink, i));
    }
    return fields;
  }
}
