package io.hivetopn.sink;

import static java.util.Objects.requireNonNull;

import io.hivetopn.compat.Fields;
import io.hivetopn.cutoff.CutoffRegistry;
import io.hivetopn.cutoff.TaskCutoffs;
import io.hivetopn.key.KeyLayout;
import io.hivetopn.shuffle.RunWriter;
import io.hivetopn.store.RowKey;
import io.hivetopn.store.Slice;
import io.hivetopn.task.Counter;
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
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stands where a sink keeps Hive's heap, and turns the three calls that a sink makes on it into
 * calls on a {@link SinkPruner} and, if rows go in blocks, a {@link RunWriter} behind that.
 * Subclasses say where a row belongs.
 */
abstract class TopNHashAdapter extends TopNHash {
  private static final Logger LOG = LoggerFactory.getLogger(TopNHashAdapter.class);

  /** Tells the sink to pass the value. Hive's heap would name a slot; any but a negative does. */
  private static final int STORE = 0;

  final SinkSpec spec;
  final KeyLayout layout;
  final SinkPruner pruner;

  private final Operator<ReduceSinkDesc> sink;
  private final @Nullable RunWriter blocks;
  private final Map<String, LongWritable> counters;

  /** Of the row between the sink's first and second call. */
  private final RowKey rowKey = new RowKey();

  private final Slice value = new Slice();
  private HiveKey key = new HiveKey();
  private boolean isForTheStore;

  TopNHashAdapter(
      Operator<ReduceSinkDesc> sink,
      String encodedSpec,
      @Nullable GroupLimit limitInBlocks,
      Map<String, LongWritable> counters) {
    this.sink = sink;
    collector = (BinaryCollector) sink;
    spec = Specs.read(encodedSpec, SinkSpec.class);
    this.counters = spec.share.counters(counters);
    layout =
        new KeyLayout(sink.getConf(), spec.groupColumns, spec.orderColumns, spec.bound.policy());
    long budget = spec.share.bytesFor(sink.getConf());
    long buffer = spec.blocks == null ? 0 : Math.min(RunWriter.MAX_BYTES, budget / 4);
    blocks = spec.blocks == null ? null : new RunWriter(spec.blocks, buffer, collector::collect);
    TaskCutoffs cutoffs = CutoffRegistry.find(spec.id, sink.getConfiguration());
    pruner =
        new SinkPruner(
            spec.bound,
            budget - buffer,
            layout.hasGroups(),
            blocks == null ? null : limitInBlocks,
            cutoffs,
            blocks == null ? collector::collect : blocks);
    if (spec.prunes()) {
      LOG.info("{} keeps {} of each group, in at most {} bytes", sink, spec.bound, budget);
    }
  }

  /** Sets the group and the order of the row that has this key. False sends it untested. */
  abstract boolean place(HiveKey key, RowKey rowKey);

  /** Shows the value of the row that was placed last, given what the sink has made of it. */
  void view(BytesWritable serialized, Slice view) {
    view.set(serialized.getBytes(), 0, serialized.getLength());
  }

  /** Counts the rows that arrive next, and says whether they are to be sent untested. */
  final boolean bypasses(int rows) {
    return !spec.prunes() || pruner.bypasses(rows);
  }

  @Override
  public final int tryStoreKey(HiveKey key, boolean partitionIsNull) {
    this.key = key;
    isForTheStore = place(key, rowKey);
    if (isForTheStore) {
      rowKey.setBytes(key.getBytes(), key.getLength());
      if (pruner.excludes(rowKey)) {
        return EXCLUDE;
      }
      if (layout.isAmbiguous(key.getBytes())) {
        pruner.countForwarded();
        isForTheStore = false;
      }
    }
    return isForTheStore || blocks != null ? STORE : FORWARD;
  }

  /** The sink has not touched its key since {@link #tryStoreKey}. */
  @Override
  public final void storeValue(int index, int hash, BytesWritable serialized, boolean vectorized) {
    view(serialized, value);
    try {
      if (isForTheStore) {
        pruner.offer(rowKey, hash, value);
      } else {
        requireNonNull(blocks).add(key.getBytes(), key.getLength(), value, hash);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The sink is closing. */
  @Override
  public final void flush() throws HiveException {
    try {
      pruner.finish();
      if (blocks != null) {
        blocks.flush();
        Fields.addRowsSent(sink, blocks.rowsSent() - blocks.blocksSent());
        Counter.TOPN_BLOCKS_SENT.report(blocks.blocksSent(), counters);
      }
    } catch (IOException e) {
      throw new HiveException(e);
    }
    if (spec.prunes()) {
      pruner
          .counters(blocks == null ? 0 : blocks.rowsDropped())
          .forEach((counter, count) -> counter.report(count, counters));
    }
  }
}
