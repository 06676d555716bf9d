package io.hivetopn.sink;

import io.hivetopn.store.Bytes;
import io.hivetopn.store.RowKey;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.io.HiveKey;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.io.LongWritable;

/** Prunes a sink that takes one row at a time, by its serialized key alone. */
public final class RowPruner extends TopNHashAdapter {
  public RowPruner(Operator<ReduceSinkDesc> sink, String spec, Map<String, LongWritable> counters) {
    super(sink, spec, new GroupLimit(), counters);
  }

  @Override
  boolean place(HiveKey key, RowKey rowKey) {
    if (bypasses(1)) {
      return false;
    }
    byte[] bytes = key.getBytes();
    int from = layout.groupEnd(bytes);
    int to = layout.orderEnd(key, from);
    if (layout.hasGroups()) {
      rowKey.group().setBytes(bytes, 0, from);
    }
    rowKey.setOrder(from, to, Bytes.prefix(bytes, from, to - from));
    return true;
  }
}
