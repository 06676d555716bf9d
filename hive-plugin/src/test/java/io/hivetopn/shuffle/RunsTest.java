package io.hivetopn.shuffle;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.key.Direction;
import io.hivetopn.key.KeySpec;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.WritableUtils;
import org.junit.jupiter.api.Test;

/**
 * Rows go through writers, a sort like Tez's and mergers, and come out as a plain sort would rank
 * them.
 */
class RunsTest {
  private static final Direction ASCENDING = new Direction(false, true);
  private static final List<KeySpec> KEYS =
      IntStream.range(0, 3)
          .mapToObj(i -> new KeySpec(TypeInfoFactory.stringTypeInfo, i, ASCENDING))
          .collect(toList());

  @Property(tries = 300, seed = "23")
  void eachGroupKeepsItsBestRowsInOrder(
      @ForAll long seed,
      @ForAll TiePolicy policy,
      @ForAll @IntRange(min = 0, max = 6) int k,
      @ForAll @IntRange(min = 1, max = 4) int reducers,
      @ForAll @IntRange(min = 1, max = 20_000) int buffer,
      @ForAll boolean spills)
      throws IOException {
    Random random = new Random(seed);
    BlockSpec spec =
        new BlockSpec(reducers, KEYS, 1, 1, new Bound(policy, k), singletonList(policy));
    List<String[]> rows = new ArrayList<>();
    List<List<byte[][]>> edge =
        Stream.generate(ArrayList<byte[][]>::new).limit(reducers).collect(toList());
    int groups = 1 + random.nextInt(200);
    for (int task = 0; task < 3; task++) {
      RunWriter writer =
          new RunWriter(
              spec, buffer, (key, block, hash) -> edge.get(hash).add(new byte[][] {key, block}));
      for (int i = random.nextInt(700); i > 0; i--) {
        // The last key breaks all ties, so that there is one right answer.
        String[] row = {
          text(random.nextInt(groups)),
          text(random.nextInt(9)),
          text(rows.size()),
          repeat(random.nextInt(50) == 0 ? 3000 : random.nextInt(40))
        };
        rows.add(row);
        writer.receive(keyOf(row), row[3].getBytes(US_ASCII), row[0].hashCode());
      }
      writer.flush();
    }

    for (int reducer = 0; reducer < reducers; reducer++) {
      List<String> actual = new ArrayList<>();
      Ranks ranks = new Ranks(spec);
      RunMerger.Receiver ranking =
          row -> {
            if (ranks.admits(row)) {
              actual.add(
                  new String(row.bytes, row.keyFrom, row.keyLength + row.valueLength, US_ASCII)
                      + ranks.of(policy));
            }
          };
      try (RunMerger merger = new RunMerger(spills ? 0 : Long.MAX_VALUE, ranking)) {
        mergeAll(edge.get(reducer), merger);
      }
      int own = reducer;
      assertThat(actual)
          .isEqualTo(
              ranked(
                  rows.stream()
                      .filter(row -> (row[0].hashCode() & Integer.MAX_VALUE) % reducers == own)
                      .collect(toList()),
                  policy,
                  k));
    }
  }

  @Test
  void tenThousandRunsSpillAndStayWithinTheBudget() throws IOException {
    BlockSpec spec = new BlockSpec(1, KEYS, 1, 1, null, emptyList());
    List<byte[][]> edge = new ArrayList<>();
    RunWriter writer =
        new RunWriter(spec, 1 << 20, (key, block, hash) -> edge.add(new byte[][] {key, block}));
    for (int run = 0; run < 10_000; run++) {
      for (int row = 0; row < 12; row++) {
        writer.receive(
            keyOf(new String[] {"" + (1_000_000 + row * 10_000 + run), "", ""}), new byte[400], 0);
      }
      writer.flush();
    }
    int[] next = {1_000_000};
    long budget = 1 << 20;

    try (RunMerger merger =
        new RunMerger(
            budget,
            row ->
                assertThat(new String(row.bytes, row.keyFrom + 1, 7, US_ASCII))
                    .isEqualTo("" + next[0]++))) {
      assertThat(mergeAll(edge, merger)).isLessThanOrEqualTo(budget);
      assertThat(merger.bytesSpilled()).isGreaterThan(10 * budget);
      // Not even a task that is killed now would leave a file.
      assertThat(new File(System.getProperty("java.io.tmpdir")).list())
          .noneMatch(name -> name.matches("hive-topn-.*\\.spill"));
    }
    assertThat(next[0]).isEqualTo(1_120_000);
  }

  /** Returns the most bytes that were held between two blocks. */
  private static long mergeAll(List<byte[][]> records, RunMerger merger) throws IOException {
    records.sort(comparing(record -> new String(record[0], US_ASCII)));
    long peak = 0;
    for (byte[][] record : records) {
      merger.add(
          Arrays.copyOfRange(
              record[1], 1 + WritableUtils.decodeVIntSize(record[1][1]), record[1].length));
      peak = Math.max(peak, merger.bytesHeld());
    }
    merger.finish();
    return peak;
  }

  /** By the definitions of the three functions. */
  private static List<String> ranked(List<String[]> rows, TiePolicy policy, int k) {
    rows.sort(comparing(row -> new String(keyOf(row), US_ASCII)));
    Map<String, List<String>> ordersSoFar = new HashMap<>();
    List<String> kept = new ArrayList<>();
    for (String[] row : rows) {
      List<String> orders = ordersSoFar.computeIfAbsent(row[0], none -> new ArrayList<>());
      orders.add(row[1]);
      int rank =
          policy == TiePolicy.ROWS
              ? orders.size()
              : policy == TiePolicy.ROWS_WITH_TIES
                  ? orders.indexOf(row[1]) + 1
                  : new HashSet<>(orders).size();
      if (rank <= k) {
        kept.add(new String(keyOf(row), US_ASCII) + row[3] + rank);
      }
    }
    return kept;
  }

  /** Of many lengths, and many with a long common start. */
  private static String text(int number) {
    return repeat(number % 3 * 11) + number;
  }

  private static String repeat(int length) {
    return String.join("", Collections.nCopies(length, "x"));
  }

  private static byte[] keyOf(String[] row) {
    return ("\1" + row[0] + "\0\1" + row[1] + "\0\1" + row[2] + "\0").getBytes(US_ASCII);
  }
}
