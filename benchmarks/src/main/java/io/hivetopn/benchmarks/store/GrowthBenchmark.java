package io.hivetopn.benchmarks.store;

import io.hivetopn.store.Bound;
import io.hivetopn.store.Bytes;
import io.hivetopn.store.RowKey;
import io.hivetopn.store.Slice;
import io.hivetopn.store.TiePolicy;
import io.hivetopn.store.TopNStore;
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

/** The store's time and size when rows and groups both grow tenfold. It keeps half the rows. */
@State(Scope.Thread)
public class GrowthBenchmark {
  private static final int ROWS_PER_GROUP = 4;
  private static final Bound BOUND = new Bound(TiePolicy.ROWS, ROWS_PER_GROUP / 2);

  @Param public GroupKeys keys = GroupKeys.SEQUENTIAL;

  @Param({"100000", "1000000"})
  public int rows;

  private final byte[] value = new byte[40];
  private byte[][] groups = {};

  /** What JMH reports beside the time. */
  @AuxCounters(AuxCounters.Type.EVENTS)
  @State(Scope.Thread)
  public static class Memory {
    public long peakBytes;
  }

  @Setup
  public void makeKeys() {
    groups = new byte[rows / ROWS_PER_GROUP][];
    Arrays.setAll(groups, keys::key);
  }

  @Benchmark
  public long task(Memory memory) throws IOException {
    // No budget: a flush would cap the size that is being measured.
    TopNStore store = new TopNStore(BOUND, Long.MAX_VALUE, (sentKey, sentValue, hash) -> {});
    int orderFrom = groups[0].length;
    ByteBuffer bytes = ByteBuffer.allocate(orderFrom + Long.BYTES);
    RowKey key = new RowKey();
    SplittableRandom random = new SplittableRandom(1);
    for (int row = 0; row < rows; row++) {
      byte[] serialized =
          bytes.clear().put(groups[row % groups.length]).putLong(random.nextLong()).array();
      if (keys.areIntegers()) {
        key.group().setWord(bytes.getLong(0));
      } else {
        key.group().setBytes(serialized, 0, orderFrom);
      }
      key.setBytes(serialized, serialized.length);
      key.setOrder(orderFrom, serialized.length, Bytes.prefix(serialized, orderFrom, Long.BYTES));
      store.offer(key, 0, Slice.of(value));
    }
    memory.peakBytes = store.peakSizeInBytes();
    store.finish();
    return store.rowsSent();
  }
}
