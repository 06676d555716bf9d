package io.hivetopn.sink;

import io.hivetopn.cutoff.CutoffRegistry;
import io.hivetopn.cutoff.TaskCutoffs;
import io.hivetopn.key.KeyLayout;
import io.hivetopn.store.RowKey;
import io.hivetopn.task.Specs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TopNHash;
import org.apache.hadoop.hive.ql.io.HiveKey;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stands where a sink keeps Hive's heap, and turns the three calls that a sink makes on it into
 * calls on a {@link SinkPruner}. Subclasses say where a row belongs.
 */
abstract class TopNHashAdapter extends TopNHash {
  private static final Logger LOG = LoggerFactory.getLogger(TopNHashAdapter.class);

  /** Tells the sink to pass the value. Hive's heap would name a slot; any but a negative does. */
  private static final int STORE = 0;

  final SinkSpec spec;
  final KeyLayout layout;
  final SinkPruner pruner;

  private final RowKey rowKey = new RowKey();
  private final Map<String, LongWritable> counters;

  TopNHashAdapter(
      Operator<ReduceSinkDesc> sink, String encodedSpec, Map<String, LongWritable> counters) {

    collector = (BinaryCollector) sink;
    spec = Specs.read(encodedSpec, SinkSpec.class);
    this.counters = spec.share.counters(counters);
    layout =
        new KeyLayout(sink.getConf(), spec.groupColumns, spec.orderColumns, spec.bound.policy());
    long budget = spec.share.bytesFor(sink.getConf());
    TaskCutoffs cutoffs = CutoffRegistry.find(spec.id, sink.getConfiguration());
    pruner = new SinkPruner(spec.bound, budget, layout.hasGroups(), cutoffs, collector::collect);
    LOG.info("{} keeps {} of each group, in at most {} bytes", sink, spec.bound, budget);
  }

  /** Sets the group and the order of the row that has this key. False sends it untested. */
  abstract boolean place(HiveKey key, RowKey rowKey);

  @Override
  public final int tryStoreKey(HiveKey key, boolean partitionIsNull) {
    if (!place(key, rowKey)) {
      return FORWARD;
    }
    rowKey.setBytes(key.getBytes(), key.getLength());
    if (pruner.excludes(rowKey)) {
      return EXCLUDE;
    }
    if (layout.isAmbiguous(key.getBytes())) {
      pruner.countForwarded();
      return FORWARD;
    }
    return STORE;
  }

  /** The sink has not touched its key since {@link #tryStoreKey}. */
  @Override
  public final void storeValue(int index, int hash, BytesWritable value, boolean vectorized) {
    try {
      pruner.offer(rowKey, hash, value.getBytes(), value.getLength());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The sink is closing. */
  @Override
  public final void flush() throws HiveException {
    try {
      pruner.finish();
    } catch (IOException e) {
      throw new HiveException(e);
    }
    pruner.counters().forEach((counter, value) -> counter.report(value, counters));
  }
}
