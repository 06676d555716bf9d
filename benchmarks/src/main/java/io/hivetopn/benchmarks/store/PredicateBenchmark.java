package io.hivetopn.benchmarks.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.longTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.stringTypeInfo;

import io.hivetopn.cutoff.Counting;
import io.hivetopn.cutoff.Cutoff;
import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.cutoff.CutoffPredicate;
import io.hivetopn.cutoff.CutoffRegistry;
import io.hivetopn.cutoff.TaskCutoffs;
import io.hivetopn.key.BatchKeys;
import io.hivetopn.key.Direction;
import io.hivetopn.key.KeySpec;
import io.hivetopn.store.Bound;
import io.hivetopn.store.RowKey;
import io.hivetopn.store.Slice;
import io.hivetopn.store.TiePolicy;
import io.hivetopn.store.TopNStore;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.ByteStream;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableSerializeWrite;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What an excluded row costs on the vector path. */
@State(Scope.Thread)
public class PredicateBenchmark {
  private static final int SIZE = VectorizedRowBatch.DEFAULT_SIZE;

  /** Too many for the processor to learn their branches. */
  private static final int BATCHES = 64;

  private static final Bound BOUND = new Bound(TiePolicy.ROWS, 1);

  private static final int SCORE = 0;
  private static final int NUMBER = 1;
  private static final int NAME = 2;

  /** The groups. A batch has as many rows as there are groups. */
  public enum Shape {
    NO_PARTITIONS,
    INTEGER_PARTITIONS,
    STRING_PARTITIONS
  }

  @Param public Shape shape = Shape.NO_PARTITIONS;

  private final TaskCutoffs task =
      CutoffRegistry.find(new CutoffId(CutoffId.Scope.TASK), new Configuration(false));
  private final TopNStore store = new TopNStore(BOUND, Long.MAX_VALUE, (key, value, hash) -> {});
  private final ColumnVector[][] batches = new ColumnVector[BATCHES][];
  private final int[] survivors = new int[SIZE];
  private CutoffPredicate cutoff = newCutoff();
  private long survived;

  /** Gives each group a cutoff that no row of the batches reaches. */
  @Setup
  public void fillStore() throws IOException {
    cutoff = newCutoff();
    ByteStream.Output best = new ByteStream.Output();
    BinarySortableSerializeWrite writer = new BinarySortableSerializeWrite(1);
    writer.set(best);
    writer.writeLong(0);
    RowKey key = new RowKey();
    key.setBytes(best.getData(), best.getLength());
    int kept = cutoff.narrow(batch(row -> row, () -> 0), null, SIZE, survivors);
    for (int i = 0; i < kept; i++) {
      cutoff.readGroup(survivors[i], key.group());
      key.setOrder(0, best.getLength(), cutoff.prefix(survivors[i]));
      store.offer(key, 0, new Slice());
    }
    task.share(store);
    if (shape == Shape.NO_PARTITIONS) {
      Slice order = new Slice();
      key.viewOrder(order);
      task.cutoff().tighten(new Cutoff(order, false));
    }
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < BATCHES; i++) {
      batches[i] = batch(row -> random.nextInt(SIZE), () -> random.nextLong(1, Long.MAX_VALUE));
    }
  }

  @Benchmark
  @OperationsPerInvocation(BATCHES * SIZE)
  public void jar() {
    for (ColumnVector[] batch : batches) {
      survived += cutoff.narrow(batch, null, SIZE, survivors);
    }
  }

  @TearDown
  public void checkAllWereExcluded() {
    if (survived > 0) {
      throw new IllegalStateException(survived + " rows survived a better cutoff.");
    }
  }

  private CutoffPredicate newCutoff() {
    Direction ascending = new Direction(false, true);
    List<KeySpec> group =
        switch (shape) {
          case NO_PARTITIONS -> List.of();
          case INTEGER_PARTITIONS -> List.of(new KeySpec(longTypeInfo, NUMBER, ascending));
          case STRING_PARTITIONS -> List.of(new KeySpec(stringTypeInfo, NAME, ascending));
        };
    BatchKeys keys = new BatchKeys(group, List.of(new KeySpec(longTypeInfo, SCORE, ascending)));
    return new CutoffPredicate(task, BOUND, keys, Counting.EVERY_ROW);
  }

  private static ColumnVector[] batch(IntUnaryOperator groupOfRow, LongSupplier score) {
    LongColumnVector scores = new LongColumnVector();
    LongColumnVector numbers = new LongColumnVector();
    BytesColumnVector names = new BytesColumnVector();
    names.initBuffer();
    for (int row = 0; row < SIZE; row++) {
      scores.vector[row] = score.getAsLong();
      numbers.vector[row] = groupOfRow.applyAsInt(row);
      names.setVal(row, ("shop-" + numbers.vector[row]).getBytes(UTF_8));
    }
    return new ColumnVector[] {scores, numbers, names};
  }
}
