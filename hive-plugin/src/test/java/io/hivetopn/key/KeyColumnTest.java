package io.hivetopn.key;

import static io.hivetopn.key.RandomColumn.ROWS;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.store.Bound;
import io.hivetopn.store.Bytes;
import io.hivetopn.store.RowKey;
import io.hivetopn.store.Slice;
import io.hivetopn.store.TiePolicy;
import io.hivetopn.store.TopNStore;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.io.WritableComparator;

/** Our reading of columns and of serialized keys, against the bytes of Hive's own serializer. */
class KeyColumnTest {
  @Provide
  Arbitrary<String> types() {
    return Arbitraries.of(RandomColumn.TYPES);
  }

  @Property(tries = 400, seed = "3")
  void prefixesAndComparisonsFollowHivesBytes(@ForAll("types") String type, @ForAll long seed)
      throws HiveException, IOException {
    RandomColumn data = new RandomColumn(type, new Random(seed));
    KeyColumn column = data.at(0).newColumn();
    ColumnVector[] vectors = {data.vector};
    long[] prefixes = new long[ROWS];
    column.prefixes(vectors, IntStream.range(0, ROWS).toArray(), ROWS, prefixes);

    Slice other = new Slice();
    for (int a = 0; a < ROWS; a++) {
      assertThat(column.prefix(data.serialized[a], 0)).isEqualTo(prefixes[a]);
      for (int b = 0; b < ROWS; b++) {
        byte[] x = data.serialized[a];
        byte[] y = data.serialized[b];
        int order = Integer.signum(WritableComparator.compareBytes(x, 0, x.length, y, 0, y.length));
        other.set(y, 0, y.length);

        assertThat(Integer.signum(column.compare(vectors, a, other))).isEqualTo(order);
        assertThat(Integer.signum(Bytes.compare(x, 0, x.length, y, 0, y.length))).isEqualTo(order);
        assertThat(Long.compare(prefixes[a], prefixes[b])).isIn(0, order);
        if (order == 0) {
          assertThat(other.length()).isZero();
        }
      }
    }
  }

  @Property(tries = 200, seed = "4")
  void aSerializedValueIsSkippedToItsEnd(@ForAll("types") String type, @ForAll long seed)
      throws HiveException, IOException {
    RandomColumn data = new RandomColumn(type, new Random(seed));
    SerializedField field = new SerializedField(data.type, data.direction);
    for (byte[] value : data.serialized) {
      assertThat(field.skip(Arrays.copyOf(value, value.length + 9), 0)).isEqualTo(value.length);
    }
  }

  @Property(tries = 400, seed = "5")
  void groupsAreToldApartAsTheirBytesAre(
      @ForAll("types") String first, @ForAll("types") String second, @ForAll long seed)
      throws HiveException, IOException {
    Random random = new Random(seed);
    RandomColumn[] data = {new RandomColumn(first, random), new RandomColumn(second, random)};
    KeySpec[] columns = new KeySpec[1 + random.nextInt(2)];
    Arrays.setAll(columns, i -> data[i].at(i));
    GroupColumns groups = new GroupColumns(Arrays.asList(columns));
    TopNStore store = new TopNStore(new Bound(TiePolicy.ROWS, 1), 1 << 20, (k, v, h) -> {});

    Set<String> seen = new HashSet<>();
    RowKey key = new RowKey();
    for (int row = 0; row < ROWS; row++) {
      groups.read(new ColumnVector[] {data[0].vector, data[1].vector}, row, key.group());
      String bytes =
          Arrays.toString(data[0].serialized[row])
              + (columns.length == 1 ? "" : Arrays.toString(data[1].serialized[row]));
      assertThat(store.excludes(key)).isEqualTo(!seen.add(bytes));
      store.offer(key, 0, new Slice());
    }
  }
}
