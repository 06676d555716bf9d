package io.hivetopn.udf;

import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hivemall.tools.EachTopKUDTF;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.IntWritable;
import org.junit.jupiter.api.Test;

/** Beside Hivemall's function: the same where that is right, and each difference. */
class EachTopKTest {
  @Provide
  Arbitrary<List<List<Double>>> groups() {
    return Arbitraries.of(-1.5, 0d, 1d, 2d, 3d, Double.POSITIVE_INFINITY)
        .list()
        .ofMaxSize(25)
        .list()
        .ofMaxSize(5);
  }

  @Property(tries = 500, seed = "5")
  void givesHivemallsRowsInItsOrderEvenAmongTies(
      @ForAll("groups") List<List<Double>> groups,
      @ForAll @IntRange(min = 1, max = 9) int size,
      @ForAll boolean greatest,
      @ForAll boolean kIsConstant)
      throws HiveException {
    int k = greatest ? size : -size;
    ObjectInspector kType = kIsConstant ? Types.constant(k) : Types.writable("int");
    List<Object[]> rows = new ArrayList<>();
    for (int group = 0; group < groups.size(); group++) {
      for (double score : groups.get(group)) {
        int kOfGroup = kIsConstant ? k : k * (group % 2 == 0 ? 1 : -2);
        String name = group == 1 && kIsConstant ? null : "g" + group;
        rows.add(row(kOfGroup, name, score, "row " + rows.size()));
      }
    }
    if (!rows.isEmpty()) {
      assertThat(run(new EachTopK(), kType, "double", rows))
          .isNotEmpty()
          .isEqualTo(run(new EachTopKUDTF(), kType, "double", rows));
    }
  }

  @Test
  @SuppressWarnings("deprecation") // Hivemall has only this overload.
  void namesItsColumnsAsHivemallDoes() throws HiveException {
    ObjectInspector[] types = types(Types.constant(1), "double");
    assertThat(new EachTopK().initialize(types).getTypeName())
        .isEqualTo(new EachTopKUDTF().initialize(types).getTypeName());
  }

  @Test
  void aScoreKeepsItsTypeAndItsDigits() throws HiveException {
    List<Object[]> rows = asList(row(1, "g", (1L << 53) + 1, "a"), row(1, "g", 1L << 53, "b"));
    assertThat(ours("bigint", rows)).containsExactly("[1, 9007199254740993, a]");
    assertThat(hivemalls("bigint", rows)).containsExactly("[1, 9.007199254740992E15, b]");
  }

  @Test
  void aStringScoreSortsAsText() throws HiveException {
    List<Object[]> rows = asList(row(1, "g", "9", "a"), row(1, "g", "10", "b"));
    assertThat(ours("string", rows)).containsExactly("[1, 9, a]");
    assertThat(hivemalls("string", rows)).containsExactly("[1, 10.0, b]");
  }

  @Test
  void aNullScoreIsSkipped() throws HiveException {
    List<Object[]> rows = asList(row(2, "g", 1d, "a"), row(2, "g", null, "b"));
    assertThat(ours("double", rows)).containsExactly("[1, 1.0, a]");
    assertThatThrownBy(() -> hivemalls("double", rows)).isInstanceOf(NullPointerException.class);
  }

  @Test
  void nansShareARank() throws HiveException {
    List<Object[]> rows = asList(row(2, "g", Double.NaN, "a"), row(2, "g", Double.NaN, "a"));
    assertThat(ours("double", rows)).containsExactly("[1, NaN, a]", "[1, NaN, a]");
    assertThat(hivemalls("double", rows)).containsExactly("[1, NaN, a]", "[2, NaN, a]");
  }

  @Test
  void bothZerosShareARankAndKeepTheirSign() throws HiveException {
    List<Object[]> rows = asList(row(2, "g", -0d, "a"), row(2, "g", 0d, "b"));
    assertThat(ours("double", rows)).containsExactly("[1, 0.0, b]", "[1, -0.0, a]");
    assertThat(hivemalls("double", rows)).containsExactly("[1, 0.0, b]", "[1, 0.0, a]");
  }

  @Test
  void aGroupWhoseKIsZeroGivesNoRows() throws HiveException {
    List<Object[]> rows = asList(row(1, "g", 1d, "a"), row(0, "h", 2d, "b"), row(0, "h", 3d, "c"));
    assertThat(ours("double", rows)).containsExactly("[1, 1.0, a]");
    assertThat(hivemalls("double", rows)).containsExactly("[1, 1.0, a]", "[1, 3.0, c]");
  }

  @Test
  void theFirstGroupMayBeNullWhenKIsAColumn() throws HiveException {
    List<Object[]> rows = singletonList(row(1, null, 1d, "a"));
    assertThat(ours("double", rows)).containsExactly("[1, 1.0, a]");
    assertThatThrownBy(() -> hivemalls("double", rows)).isInstanceOf(NullPointerException.class);
  }

  @Test
  void aHugeKAllocatesNothingAndAnImpossibleOneFails() throws HiveException {
    assertThat(ours("double", singletonList(row(Integer.MAX_VALUE, "g", 1d, "a")))).hasSize(1);
    assertThatThrownBy(() -> ours("double", singletonList(row(Integer.MIN_VALUE, "g", 1d, "a"))))
        .hasMessageContaining("but is -2147483648");
    assertThatThrownBy(() -> ours("double", singletonList(new Object[] {null, "g", 1d, "a"})))
        .hasMessageContaining("but is NULL");
  }

  @Test
  void aGroupThatComesBackFails() throws HiveException {
    List<Object[]> rows = asList(row(1, "g", 1d, "a"), row(1, "h", 1d, "b"), row(1, "g", 2d, "c"));
    assertThatThrownBy(() -> ours("double", rows)).hasMessageContainingAll("group g", "CLUSTER BY");
    assertThat(hivemalls("double", rows)).hasSize(3);
  }

  @Test
  void memoryForGroupsIsBoundedAndAnEarlyOneIsStillKnown() throws HiveException {
    Groups groups = new Groups(Types.plain("string"));
    // Both have the same hash code.
    assertThat(groups.startsNew("Aa") && groups.startsNew("BB")).isTrue();
    for (int group = 0; group < 100_000; group++) {
      assertThat(groups.startsNew("group " + group)).isTrue();
    }
    assertThat(groups.startsNew("group 99000")).as("too late to be remembered").isTrue();
    assertThatThrownBy(() -> groups.startsNew("BB")).hasMessageContaining("CLUSTER BY");
  }

  private static Object[] row(int k, String group, Object score, String value) {
    return new Object[] {new IntWritable(k), group, score, value};
  }

  private static List<String> ours(String scoreType, List<Object[]> rows) throws HiveException {
    return run(new EachTopK(), Types.writable("int"), scoreType, rows);
  }

  private static List<String> hivemalls(String scoreType, List<Object[]> rows)
      throws HiveException {
    return run(new EachTopKUDTF(), Types.writable("int"), scoreType, rows);
  }

  private static ObjectInspector[] types(ObjectInspector k, String scoreType) {
    return new ObjectInspector[] {
      k, Types.plain("string"), Types.plain(scoreType), Types.plain("string")
    };
  }

  @SuppressWarnings("deprecation") // Hivemall has only this overload.
  private static List<String> run(
      GenericUDTF function, ObjectInspector k, String scoreType, List<Object[]> rows)
      throws HiveException {
    List<String> output = new ArrayList<>();
    function.initialize(types(k, scoreType));
    function.setCollector(row -> output.add(Arrays.toString((Object[]) row)));
    for (Object[] row : rows) {
      function.process(row);
    }
    function.close();
    return output;
  }
}
