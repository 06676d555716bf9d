package io.hivetopn.cutoff;

import static io.hivetopn.key.RandomColumn.ROWS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.key.BatchKeys;
import io.hivetopn.key.KeySpec;
import io.hivetopn.key.RandomColumn;
import io.hivetopn.store.Bound;
import io.hivetopn.store.RowKey;
import io.hivetopn.store.RowReceiver;
import io.hivetopn.store.Slice;
import io.hivetopn.store.TiePolicy;
import io.hivetopn.store.TopNStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;

class CutoffPredicateTest {
  private static final Bound ONE_ROW = new Bound(TiePolicy.ROWS, 1);

  @Provide
  Arbitrary<String> types() {
    return Arbitraries.of(RandomColumn.TYPES);
  }

  /** One group column and two order columns, offered in batches of a few selected rows. */
  @Property(tries = 1500, seed = "6")
  void dropsWhatTheStoreWouldAndLosesNoRowOfTheAnswer(
      @ForAll TiePolicy policy,
      @ForAll @IntRange(min = 1, max = 4) int k,
      @ForAll boolean meetsItsOwnCutoffs,
      @ForAll("types") String first,
      @ForAll("types") String second,
      @ForAll Random random)
      throws HiveException, IOException {
    RandomColumn[] data = {
      new RandomColumn("boolean", random),
      new RandomColumn(first, random),
      new RandomColumn(second, random)
    };
    Bound bound = new Bound(policy, k);
    List<String> sent = new ArrayList<>();
    RowReceiver shuffle = (key, value, hash) -> sent.add(text(key));
    TopNStore store = new TopNStore(bound, 1 << 20, shuffle);
    if (meetsItsOwnCutoffs) {
      offerAll(data, bound, store);
      store = new TopNStore(store.finishAndCarry(), shuffle);
      sent.clear();
    }
    offerAll(data, bound, store);
    store.finish();

    assertThat(sent).containsExactlyInAnyOrderElementsOf(top(data, policy, k));
  }

  /** The cutoff and the batch each have one or both of two order columns. */
  @Property(tries = 1000, seed = "7")
  void dropsExactlyTheRowsThatItCanTellAreBeyondTheCutoff(
      @ForAll("types") String first,
      @ForAll("types") String second,
      @ForAll @IntRange(min = 1, max = 2) int cutoffColumns,
      @ForAll @IntRange(min = 1, max = 2) int batchColumns,
      @ForAll boolean tiesSurvive,
      @ForAll Random random)
      throws HiveException, IOException {
    RandomColumn[] data = {new RandomColumn(first, random), new RandomColumn(second, random)};
    TaskCutoffs task = new TaskCutoffs(null);
    List<KeySpec> order = asList(data[0].at(0), data[1].at(1)).subList(0, batchColumns);
    CutoffPredicate predicate =
        new CutoffPredicate(task, ONE_ROW, new BatchKeys(emptyList(), order), Counting.SOME_ROWS);
    ColumnVector[] vectors = {data[0].vector, data[1].vector};
    int[] survivors = new int[ROWS];
    assertThat(predicate.narrow(vectors, null, ROWS, survivors)).isEqualTo(ROWS);

    task.cutoff()
        .tighten(CutoffTest.cutoff(serialized(Arrays.copyOf(data, cutoffColumns), 0), tiesSurvive));
    int kept = predicate.narrow(vectors, null, ROWS, survivors);

    RandomColumn[] shared = Arrays.copyOf(data, Math.min(cutoffColumns, batchColumns));
    int worstKept = tiesSurvive || cutoffColumns > batchColumns ? 0 : -1;
    assertThat(Arrays.copyOf(survivors, kept))
        .containsExactly(
            IntStream.range(0, ROWS)
                .filter(
                    row -> serialized(shared, row).compareTo(serialized(shared, 0)) <= worstKept)
                .toArray());
  }

  private static void offerAll(RandomColumn[] data, Bound bound, TopNStore store)
      throws IOException {
    ColumnVector[] vectors = {data[0].vector, data[1].vector, data[2].vector};
    TaskCutoffs task = new TaskCutoffs(null);
    task.share(store);
    BatchKeys columns = new BatchKeys(asList(data[0].at(0)), asList(data[1].at(1), data[2].at(2)));
    CutoffPredicate cutoff = new CutoffPredicate(task, bound, columns, Counting.EVERY_ROW);

    for (int remainder = 0; remainder < 3; remainder++) {
      int batch = remainder;
      int[] selected = IntStream.range(0, ROWS).filter(row -> row % 3 == batch).toArray();
      int[] survivors = new int[ROWS];
      List<RowKey> keys = new ArrayList<>();
      for (int i = cutoff.narrow(vectors, selected, selected.length, survivors); i > 0; i--) {
        keys.add(keyOf(data, survivors[i - 1], cutoff));
      }
      assertThat(keys).noneMatch(store::excludes);
      for (RowKey key : keys) {
        store.offer(key, 0, new Slice());
      }
    }
  }

  private static RowKey keyOf(RandomColumn[] data, int row, CutoffPredicate cutoff) {
    byte[] bytes = serialized(data, row).getBytes(ISO_8859_1);
    RowKey key = new RowKey();
    cutoff.readGroup(row, key.group());
    key.setBytes(bytes, bytes.length);
    key.setOrder(data[0].serialized[row].length, bytes.length, cutoff.prefix(row));
    return key;
  }

  private static List<String> top(RandomColumn[] data, TiePolicy policy, int k) {
    Map<String, List<String>> groups = new TreeMap<>();
    for (int row = 0; row < ROWS; row++) {
      groups
          .computeIfAbsent(text(data[0].serialized[row]), group -> new ArrayList<>())
          .add(serialized(data, row));
    }
    List<String> top = new ArrayList<>();
    for (List<String> rows : groups.values()) {
      rows.sort(null);
      for (int i = 0; i < rows.size(); i++) {
        List<String> better = rows.subList(0, policy.keepsTies() ? rows.indexOf(rows.get(i)) : i);
        if ((policy == TiePolicy.DISTINCT_KEYS ? new HashSet<>(better) : better).size() < k) {
          top.add(rows.get(i));
        }
      }
    }
    return top;
  }

  private static String serialized(RandomColumn[] data, int row) {
    return Arrays.stream(data)
        .map(column -> text(column.serialized[row]))
        .reduce("", String::concat);
  }

  /** One character to a byte, so that the strings sort as the bytes do. */
  private static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }
}
