package io.hivetopn.exec;

import static io.hivetopn.exec.RandomColumn.ROWS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.core.Bound;
import io.hivetopn.core.RowKey;
import io.hivetopn.core.RowReceiver;
import io.hivetopn.core.TiePolicy;
import io.hivetopn.core.TopNStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;

class BatchCutoffTest {
  /** One partition column and two order columns, offered in batches of a few selected rows. */
  @Property(tries = 1500, seed = "6")
  void dropsWhatTheStoreWouldAndLosesNoRowOfTheAnswer(
      @ForAll TiePolicy policy,
      @ForAll @IntRange(min = 1, max = 4) int k,
      @ForAll boolean meetsItsOwnCutoffs,
      @ForAll long seed)
      throws HiveException, IOException {
    Random random = new Random(seed);
    RandomColumn[] data = new RandomColumn[3];
    KeyColumn[] columns = new KeyColumn[3];
    for (int i = 0; i < 3; i++) {
      String type =
          i == 0 ? "boolean" : RandomColumn.TYPES[random.nextInt(RandomColumn.TYPES.length)];
      data[i] = new RandomColumn(type, random);
      columns[i] = KeyColumns.forType(data[i].type, i, data[i].direction);
    }
    List<String> sent = new ArrayList<>();
    RowReceiver shuffle = (key, value, hash) -> sent.add(text(key));
    TopNStore store = new TopNStore(new Bound(policy, k), 1 << 20, shuffle);
    if (meetsItsOwnCutoffs) {
      offerAll(data, columns, store);
      store = new TopNStore(store.finishForHeir(), shuffle);
      sent.clear();
    }
    offerAll(data, columns, store);
    store.finish();

    assertThat(sent).containsExactlyInAnyOrderElementsOf(top(data, policy, k));
  }

  private static void offerAll(RandomColumn[] data, KeyColumn[] columns, TopNStore store)
      throws IOException {
    ColumnVector[] vectors = {data[0].vector, data[1].vector, data[2].vector};
    BatchCutoff cutoff =
        new BatchCutoff(
            store,
            new PartitionColumns(new KeyColumn[] {columns[0]}),
            new KeyColumn[] {columns[1], columns[2]},
            true,
            true);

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
        store.offer(key, 0, new byte[0], 0);
      }
    }
  }

  private static RowKey keyOf(RandomColumn[] data, int row, BatchCutoff cutoff) {
    byte[] bytes = serialized(data, row).getBytes(ISO_8859_1);
    RowKey key = new RowKey();
    cutoff.readPartition(row, key.partition());
    key.setBytes(bytes, bytes.length);
    key.setOrder(data[0].serialized[row].length, bytes.length, cutoff.prefix(row));
    return key;
  }

  private static List<String> top(RandomColumn[] data, TiePolicy policy, int k) {
    Map<String, List<String>> partitions = new TreeMap<>();
    for (int row = 0; row < ROWS; row++) {
      partitions
          .computeIfAbsent(text(data[0].serialized[row]), partition -> new ArrayList<>())
          .add(serialized(data, row));
    }
    List<String> top = new ArrayList<>();
    for (List<String> rows : partitions.values()) {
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
