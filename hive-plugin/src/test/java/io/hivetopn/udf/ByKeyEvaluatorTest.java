package io.hivetopn.udf;

import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.AbstractAggregationBuffer;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.openjdk.jol.info.GraphLayout;

class ByKeyEvaluatorTest {
  @Provide
  Arbitrary<List<List<Long>>> tasks() {
    return Arbitraries.longs()
        .between(-20, 20)
        .injectNull(0.2)
        .list()
        .ofMaxSize(8)
        .list()
        .ofMaxSize(6);
  }

  @Property(tries = 300, seed = "5")
  void partialResultsMergeInAnyOrder(
      @ForAll("tasks") List<List<Long>> tasks,
      @ForAll @IntRange(min = 1, max = 12) int n,
      @ForAll boolean greatest,
      @ForAll Random random)
      throws HiveException {
    Stage map = new Stage(greatest, Mode.PARTIAL1, arguments("bigint", n));
    List<Object> partials = new ArrayList<>();
    for (List<Long> keys : tasks) {
      map.reset();
      // Hive reuses a row's objects.
      Text value = new Text();
      LongWritable key = new LongWritable();
      for (Long number : keys) {
        value.set("at " + number);
        key.set(number == null ? 0 : number);
        map.add(value, number == null ? null : key, new IntWritable(n));
      }
      partials.add(map.result());
    }
    Stage combine = new Stage(greatest, Mode.PARTIAL2, map.resultType);
    while (partials.size() > 1 && random.nextInt(4) > 0) {
      Collections.shuffle(partials, random);
      combine.reset();
      combine.add(partials.remove(0));
      combine.add(partials.remove(0));
      partials.add(combine.result());
    }
    Stage reduce = new Stage(greatest, Mode.FINAL, combine.resultType);
    Collections.shuffle(partials, random);
    for (Object partial : partials) {
      reduce.add(partial);
    }

    List<Text> expected =
        tasks.stream()
            .flatMap(List::stream)
            .filter(Objects::nonNull)
            .sorted(greatest ? Comparator.<Long>reverseOrder() : Comparator.<Long>naturalOrder())
            .limit(n)
            .map(key -> new Text("at " + key))
            .collect(toList());
    assertThat(reduce.result()).isEqualTo(expected.isEmpty() ? null : expected);
  }

  @Test
  void aResultNeitherConsumesTheStateNorChangesWithIt() throws HiveException {
    Stage window = new Stage(true, Mode.COMPLETE, arguments("int", 2));
    List<Object> results = new ArrayList<>();
    Text value = new Text();
    for (int key : new int[] {2, 1, 3, 4}) {
      value.set("v" + key);
      window.add(value, new IntWritable(key), new IntWritable(2));
      results.add(window.result());
    }
    assertThat(results).hasToString("[[v2], [v2, v1], [v3, v2], [v4, v3]]");
  }

  @Test
  void theReportedSizeFollowsTheRowsHeld() throws HiveException {
    Stage map = new Stage(true, Mode.PARTIAL1, arguments("int", Integer.MAX_VALUE));
    assertThat(GenericUDAFEvaluator.isEstimable(map.state)).isTrue();
    long emptyBytes = GraphLayout.parseInstance(map.state).totalSize();
    for (int i = 0; i < 1000; i++) {
      map.add(new Text(new byte[i % 100]), new IntWritable(i), new IntWritable(Integer.MAX_VALUE));
    }
    long bytes = GraphLayout.parseInstance(map.state).totalSize() - emptyBytes;
    assertThat((long) map.state.estimate()).isBetween(bytes * 8 / 10, bytes * 12 / 10);
  }

  static Stream<Object[]> keys() {
    Stream<Object[]> samples = SortOrderTest.samples();
    // Hive makes a new object to read each of these.
    return samples.filter(sample -> !sample[0].toString().matches("interval.*|.*time zone"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("keys")
  void aRowThatCannotEnterAllocatesNothing(String type, List<Object> keys) throws HiveException {
    Stage map = new Stage(true, Mode.PARTIAL1, arguments(type, 1));
    Object[] row = {new Text("v"), Copies.of(keys.get(1), Types.plain(type)), new IntWritable(1)};
    map.add(row);
    map.add(row);
    int rows = 10_000;
    long before = allocatedBytes();
    for (int i = 0; i < rows; i++) {
      map.add(row);
    }
    assertThat(allocatedBytes() - before).isLessThan(rows);
  }

  @SuppressWarnings("deprecation") // Java 8 has no other way to a thread's id.
  private static long allocatedBytes() {
    return ((com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean())
        .getThreadAllocatedBytes(Thread.currentThread().getId());
  }

  private static ObjectInspector[] arguments(String keyType, int n) {
    return new ObjectInspector[] {
      Types.writable("string"), Types.writable(keyType), Types.constant(n)
    };
  }

  /** An evaluator in one mode, with one group. */
  private static final class Stage {
    final GenericUDAFEvaluator evaluator;
    final ObjectInspector resultType;
    final AbstractAggregationBuffer state;

    Stage(boolean greatest, Mode mode, ObjectInspector... input) throws HiveException {
      evaluator = greatest ? new ByKeyEvaluator.Greatest() : new ByKeyEvaluator.Least();
      resultType = evaluator.init(mode, input);
      state = (AbstractAggregationBuffer) evaluator.getNewAggregationBuffer();
    }

    void add(Object... row) throws HiveException {
      evaluator.aggregate(state, row);
    }

    Object result() throws HiveException {
      return evaluator.evaluate(state);
    }

    void reset() throws HiveException {
      evaluator.reset(state);
    }
  }
}
