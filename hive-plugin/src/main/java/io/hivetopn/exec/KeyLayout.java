package io.hivetopn.exec;

import io.hivetopn.compat.Getters;
import io.hivetopn.core.SinkSpec;
import java.util.List;
import org.apache.hadoop.hive.ql.io.HiveKey;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/**
 * Finds the partition and the order in a sink's serialized key, and tells which keys are ambiguous.
 *
 * <p>The store compares bytes, but a reducer may find peers and partitions by value: 0.0 can equal
 * −0.0, and invalid UTF-8 can equal its replacement. A key with such a value is <em>ambiguous</em>.
 * It is never stored, so it never counts towards k or becomes a cutoff. A cutoff may still exclude
 * it, since that cutoff is the peer of no other bytes.
 */
final class KeyLayout {
  private final SerializedField[] partition;
  private final SerializedField[] order;
  private final boolean orderEndsKey;
  private final boolean partitionCanBeAmbiguous;
  private final boolean orderCanBeAmbiguous;

  KeyLayout(ReduceSinkDesc sink, SinkSpec spec) {
    int orderEnd = spec.partitionColumns() + spec.orderColumns();
    partition = fields(sink, 0, spec.partitionColumns());
    order = fields(sink, spec.partitionColumns(), orderEnd);
    // Not the number of distribution keys, which stays as it was when Hive merges in a longer key.
    orderEndsKey = orderEnd == Getters.keys(sink).size();
    partitionCanBeAmbiguous = SerializedField.anyCanBeAmbiguous(partition);
    // Where k counts rows, the reducer never asks which are peers.
    orderCanBeAmbiguous =
        spec.bound().policy().keepsTies() && SerializedField.anyCanBeAmbiguous(order);
  }

  int partitionEnd(byte[] key) {
    return SerializedField.skipAll(partition, key, 0);
  }

  int orderEnd(HiveKey key, int partitionEnd) {
    return orderEndsKey
        ? key.getDistKeyLength()
        : SerializedField.skipAll(order, key.getBytes(), partitionEnd);
  }

  boolean canBeAmbiguous() {
    return partitionCanBeAmbiguous || orderCanBeAmbiguous;
  }

  boolean isAmbiguous(byte[] key) {
    return (partitionCanBeAmbiguous && SerializedField.anyIsAmbiguous(partition, key, 0))
        || (orderCanBeAmbiguous && SerializedField.anyIsAmbiguous(order, key, partitionEnd(key)));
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
