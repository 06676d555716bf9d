package io.hivetopn.sketch;

import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.store.Bytes;
import io.hivetopn.store.GroupKey;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Merged sketches against exact aggregates, with tasks and buckets that collide. */
class SketchTest {
  private static final int SEEDS = 300;
  private static final int ROWS = 600;
  private static final int TASKS = 3;
  private static final int BUCKETS = 64;

  /** Every fourth key has the whole hash of the next, which only their keys tell apart. */
  private static long hash(long key) {
    return Bytes.mix(key % 4 == 0 ? key + 2 : key + 1);
  }

  @Test
  void keepsTheGreatestSumsOfIntegersThatWrapAround() {
    check(
        k -> new SumSketch(k, BUCKETS, 0x1p63),
        random -> {
          long[] rare = {0, -40, Long.MAX_VALUE, Long.MIN_VALUE + 1, (1L << 60) + 1};
          long odd = rare[random.nextInt(rare.length)];
          return () -> random.nextInt(100) == 0 ? odd : random.nextInt(3);
        },
        Long::sum);
  }

  /** Hive adds them in another order than the tasks do, and so rounds them otherwise. */
  @Test
  void keepsTheGreatestSumsOfDoubles() {
    check(
        k -> new SumSketch(k, BUCKETS, Double.MAX_VALUE),
        random -> {
          double[] rare = {0.1, -0.3, 1e16, -1e16, 1e308, Double.NEGATIVE_INFINITY};
          double odd = rare[random.nextInt(rare.length)];
          return () -> random.nextInt(100) == 0 ? odd : 0.1;
        },
        Double::sum);
  }

  @Test
  void keepsTheGreatestMaxima() {
    check(
        k -> new MaxSketch(k, BUCKETS),
        random -> () -> Long.MAX_VALUE - random.nextInt(1 << 20),
        Long::max);
  }

  /** Some groups have many rows and few values, and 0 stands for NULL. */
  @Test
  void keepsTheGreatestDistinctCounts() {
    int dropped = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      int k = 1 + random.nextInt(4);
      List<Sketch> tasks =
          Stream.generate(() -> new DistinctSketch(k, BUCKETS)).limit(TASKS).collect(toList());
      Map<Long, Set<Integer>> exact = new HashMap<>();
      for (int row = 0; row < ROWS; row++) {
        long key = (long) Math.pow(60, random.nextDouble());
        int value = random.nextInt((key + seed) % 3 == 0 ? 3 : 100);
        exact.computeIfAbsent(key, any -> new HashSet<>()).add(value);
        add(tasks.get(random.nextInt(TASKS)), key, DistinctSketch.valueOf(Bytes.mix(value)));
      }
      Map<Long, Integer> counts = new HashMap<>();
      exact.forEach((key, values) -> counts.put(key, values.size() - (values.contains(0) ? 1 : 0)));
      dropped += countDropped(new DistinctSketch(k, BUCKETS), tasks, counts, seed);
    }
    assertThat(dropped).isGreaterThan(10 * SEEDS);
  }

  private static <T extends Number & Comparable<T>> void check(
      IntFunction<Sketch> newSketch,
      Function<SplittableRandom, Supplier<T>> values,
      BinaryOperator<T> aggregate) {
    int groups = 0;
    int dropped = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      int k = 1 + random.nextInt(4);
      Supplier<T> nextValue = values.apply(random);
      Map<Long, T> exact = new HashMap<>();
      List<Sketch> tasks = Stream.generate(() -> newSketch.apply(k)).limit(TASKS).collect(toList());
      for (int row = 0; row < ROWS; row++) {
        long key = (long) Math.pow(60, random.nextDouble());
        T value = nextValue.get();
        exact.merge(key, value, aggregate);
        add(tasks.get(random.nextInt(TASKS)), key, value.doubleValue());
      }
      groups += exact.size();
      dropped += countDropped(newSketch.apply(k), tasks, exact, seed);
    }
    assertThat(dropped).isGreaterThan(groups / 2);
  }

  /** Asserts that none of them is among the k greatest. */
  private static <T extends Comparable<T>> int countDropped(
      Sketch merged, List<Sketch> tasks, Map<Long, T> exact, int seed) {
    tasks.forEach(task -> merged.merge(ByteBuffer.wrap(task.encode())));
    Candidates candidates = new Candidates(merged.candidates().encode());
    T kth =
        exact.values().stream()
            .sorted(Comparator.reverseOrder())
            .collect(toList())
            .get(merged.k - 1);
    int dropped = 0;
    for (Map.Entry<Long, T> group : exact.entrySet()) {
      if (!candidates.contain(hash(group.getKey()))) {
        dropped++;
        assertThat(group.getValue()).as("seed %d, key %d", seed, group.getKey()).isLessThan(kth);
      }
    }
    return dropped;
  }

  private static void add(Sketch sketch, long key, double value) {
    GroupKey whole = new GroupKey();
    whole.setWord(key);
    if (sketch.add(hash(key), value)) {
      sketch.track(hash(key), whole, value);
    }
  }
}
