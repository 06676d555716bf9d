package io.hivetopn.benchmarks.store;

import io.hivetopn.core.Bound;
import io.hivetopn.core.Bytes;
import io.hivetopn.core.RowKey;
import io.hivetopn.core.TiePolicy;
import io.hivetopn.core.TopNStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The store's time and size when rows and partitions both grow tenfold. It keeps half the rows. */
@State(Scope.Thread)
public class GrowthBenchmark {
  private static final int ROWS_PER_PARTITION = 4;
  private static final Bound BOUND = new Bound(TiePolicy.ROWS, ROWS_PER_PARTITION / 2);

  @Param public PartitionKeys keys = PartitionKeys.SEQUENTIAL;

  @Param({"100000", "1000000"})
  public int rows;

  private final byte[] value = new byte[40];
  private byte[][] partitions = {};

  /** What JMH reports beside the time. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Memory {
    public long peakBytes;
  }

  @Setup
  public void makeKeys() {
    partitions = new byte[rows / ROWS_PER_PARTITION][];
    Arrays.setAll(partitions, keys::key);
  }

  @Benchmark
  public long task(Memory memory) throws IOException {
    // No budget: a flush would cap the size that is being measured.
    TopNStore store = new TopNStore(BOUND, Long.MAX_VALUE, (sentKey, sentValue, hash) -> {});
    int orderFrom = partitions[0].length;
    ByteBuffer bytes = ByteBuffer.allocate(orderFrom + Long.BYTES);
    RowKey key = new RowKey();
    SplittableRandom random = new SplittableRandom(1);
    for (int row = 0; row < rows; row++) {
      byte[] serialized =
          bytes.clear().put(partitions[row % partitions.length]).putLong(random.nextLong()).array();
      if (keys.areIntegers()) {
        key.partition().setWord(bytes.getLong(0));
      } else {
        key.partition().setBytes(serialized, 0, orderFrom);
      }
      key.setBytes(serialized, serialized.length);
      key.setOrder(orderFrom, serialized.length, Bytes.prefix(serialized, orderFrom, Long.BYTES));
      store.offer(key, 0, value, value.length);
    }
    memory.peakBytes = store.peakSizeInBytes();
    store.finish();
    return store.rowsSent();
  }
}
