package io.hivetopn.exec;

import io.hivetopn.core.Bytes;
import io.hivetopn.core.RowKey;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.io.HiveKey;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.io.LongWritable;

/** Internal. Prunes a sink that takes one row at a time, by its serialized key alone. */
public final class RowPruner extends Pruner {
  public RowPruner(Operator<ReduceSinkDesc> sink, String spec, Map<String, LongWritable> counters) {
    super(sink, spec, counters);
  }

  @Override
  boolean place(HiveKey key, RowKey rowKey) {
    if (bypasses(1)) {
      return false;
    }
    byte[] bytes = key.getBytes();
    int from = layout.partitionEnd(bytes);
    int to = layout.orderEnd(key, from);
    if (from > 0) {
      rowKey.partition().setBytes(bytes, 0, from);
    }
    rowKey.setOrder(from, to, Bytes.prefix(bytes, from, to - from));
    return true;
  }
}
