package io.hivetopn.benchmarks.store;

import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.sink.RowPruner;
import io.hivetopn.sink.SinkSpec;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import io.hivetopn.task.Specs;
import io.hivetopn.task.TaskShare;
import java.io.IOException;
import java.util.HashMap;
import java.util.SplittableRandom;
import org.apache.hadoop.hive.ql.exec.PTFTopNHash;
import org.apache.hadoop.hive.ql.exec.TopNHash;
import org.apache.hadoop.hive.ql.io.HiveKey;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.ByteStream;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableSerializeWrite;
import org.apache.hadoop.io.BytesWritable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Our store beside Hive's heaps, behind the calls that a row-mode sink makes on either. An
 * invocation is one task's life: an empty heap, all rows, and the flush.
 */
@State(Scope.Thread)
@OperationsPerInvocation(HeapBenchmark.ROWS)
public class HeapBenchmark {
  static final int ROWS = 1_000_000;

  /** Hive's default share of the heap, and ours. */
  private static final float MEMORY_FRACTION = 0.1f;

  /** A limit meets {@link TopNHash}, and a window {@link PTFTopNHash}. */
  public enum Shape {
    LIMIT_100(100, 0),
    LIMIT_10000(10_000, 0),
    LIMIT_100_WRONG_ORDER(100, 0),
    RANK_10_OF_1000_PARTITIONS(10, 1000),
    RANK_3_OF_100000_PARTITIONS(3, 100_000);

    final int k;
    final int groups;

    Shape(int k, int groups) {
      this.k = k;
      this.groups = groups;
    }

    boolean isWindow() {
      return groups > 0;
    }
  }

  @Param public Shape shape = Shape.LIMIT_100;

  private final int[] hashes = new int[ROWS];
  private final HiveKey key = new HiveKey();
  private final BytesWritable value = new BytesWritable(new byte[40]);
  private CountingSink sink = new CountingSink(1);

  /** All keys, one after another. They have one length. */
  private byte[] keys = {};

  @Setup
  public void serializeKeys() throws IOException {
    int columns = shape.isWindow() ? 2 : 1;
    sink = new CountingSink(columns);
    ByteStream.Output output = new ByteStream.Output();
    BinarySortableSerializeWrite writer = new BinarySortableSerializeWrite(columns);
    SplittableRandom random = new SplittableRandom(1);
    for (int row = 0; row < ROWS; row++) {
      writer.setAppend(output);
      if (shape.isWindow()) {
        // PTFTopNHash tells groups apart by their hash alone.
        hashes[row] = random.nextInt(shape.groups);
        writer.writeLong(hashes[row]);
      }
      writer.writeLong(shape == Shape.LIMIT_100_WRONG_ORDER ? -row : random.nextLong());
    }
    keys = output.toByteArray();
  }

  @Benchmark
  public long hive() throws HiveException, IOException {
    TopNHash heap = shape.isWindow() ? new PTFTopNHash() : new TopNHash();
    // As Hive's planner does, a window's heap counts distinct keys.
    heap.initialize(
        shape.k, MEMORY_FRACTION, shape.isWindow(), sink, sink.getConf(), sink.getConfiguration());
    return runTask(heap);
  }

  @Benchmark
  public long jar() throws HiveException, IOException {
    Bound bound = new Bound(shape.isWindow() ? TiePolicy.DISTINCT_KEYS : TiePolicy.ROWS, shape.k);
    SinkSpec spec =
        new SinkSpec(
            new CutoffId(CutoffId.Scope.TASK),
            bound,
            shape.isWindow() ? 1 : 0,
            1,
            null,
            new TaskShare(MEMORY_FRACTION, Long.MAX_VALUE, true));
    return runTask(new RowPruner(sink, Specs.write(spec), new HashMap<>()));
  }

  private long runTask(TopNHash heap) throws HiveException, IOException {
    int length = keys.length / ROWS;
    for (int row = 0; row < ROWS; row++) {
      key.set(keys, row * length, length);
      key.setDistKeyLength(length);
      key.setHashCode(hashes[row]);
      int slot = heap.tryStoreKey(key, false);
      if (slot >= 0) {
        heap.storeValue(slot, hashes[row], value, false);
      } else if (slot == TopNHash.FORWARD) {
        sink.collect(key.getBytes(), value.getBytes(), hashes[row]);
      }
    }
    heap.flush();
    return sink.bytesSent();
  }
}
