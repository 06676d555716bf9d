package io.hivetopn.udf;

import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveIntervalDayTime;
import org.apache.hadoop.hive.common.type.HiveIntervalYearMonth;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.ByteStream;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.binarysortable.BinarySortableSerDe;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StandardUnionObjectInspector;
import org.apache.hadoop.io.BytesWritable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The oracle is the order of the bytes that Hive shuffles for {@code ORDER BY}. */
class SortOrderTest {
  static Stream<Object[]> samples() {
    return Stream.of(
        sample("boolean", true, false),
        sample("tinyint", Byte.MIN_VALUE, (byte) 0, Byte.MAX_VALUE),
        sample("smallint", Short.MIN_VALUE, (short) 0, Short.MAX_VALUE),
        sample("int", Integer.MIN_VALUE, 0, Integer.MAX_VALUE),
        sample("bigint", Long.MIN_VALUE, 0L, Long.MAX_VALUE - 1, Long.MAX_VALUE),
        sample("float", -1f, -0f, 0f, Float.POSITIVE_INFINITY, Float.NaN),
        sample("double", Double.NEGATIVE_INFINITY, -0d, 0d, Double.MAX_VALUE, Double.NaN),
        sample(
            "decimal(38,2)",
            Stream.of(
                    "-10",
                    "-1.5",
                    "0",
                    "0.05",
                    "0.054",
                    "1E30",
                    "1000000000000000000000000000000.01")
                .map(text -> HiveDecimal.create(new BigDecimal(text)))
                .toArray()),
        sample("string", "", "\0", "a", "a ", "B", "\uffff", "\ud83d\ude00"),
        sample(
            "char(3)",
            Stream.of("", "a", "a\t", "a b", "\u00e9").map(s -> new HiveChar(s, 3)).toArray()),
        sample(
            "varchar(3)",
            Stream.of("", "a", "a ", "\u00e9").map(s -> new HiveVarchar(s, 3)).toArray()),
        sample("binary", new byte[0], new byte[] {0}, new byte[] {1, 2}, new byte[] {-1}),
        sample("date", Date.ofEpochDay(-1), Date.ofEpochDay(0), Date.ofEpochDay(20_000)),
        sample(
            "timestamp",
            Timestamp.ofEpochSecond(-1, 5),
            Timestamp.ofEpochSecond(0, 1),
            Timestamp.ofEpochSecond(0, 2),
            Timestamp.ofEpochSecond(1L << 33)),
        sample(
            "timestamp with local time zone",
            new TimestampTZ(-1, 0, ZoneOffset.UTC),
            new TimestampTZ(5, 1, ZoneOffset.UTC),
            new TimestampTZ(5, 2, ZoneOffset.ofHours(-3))),
        sample("interval_year_month", new HiveIntervalYearMonth(-1), new HiveIntervalYearMonth(2)),
        sample(
            "interval_day_time",
            new HiveIntervalDayTime(-1, -5),
            new HiveIntervalDayTime(0, 5),
            new HiveIntervalDayTime(1, 0)),
        sample("array<int>", asList(), asList(1), asList(1, null), asList(1, 2), asList(null, 0)),
        sample(
            "struct<a:double,b:string>",
            asList(-0d, "z"),
            asList(0d, "a"),
            asList(0d, null),
            asList(null, "a")),
        sample(
            "uniontype<int,string>",
            new StandardUnionObjectInspector.StandardUnion((byte) 0, 5),
            new StandardUnionObjectInspector.StandardUnion((byte) 0, 6),
            new StandardUnionObjectInspector.StandardUnion((byte) 1, "a")));
  }

  private static Object[] sample(String type, Object... values) {
    return new Object[] {type, asList(values)};
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("samples")
  void isThatOfTheShuffle(String name, List<Object> values) throws SerDeException {
    ObjectInspector type = Types.plain(name);
    for (Object a : values) {
      for (Object b : values) {
        int expected = Integer.signum(shuffled(a, type).compareTo(shuffled(b, type)));
        Object copy = Copies.of(b, type);
        int fromRow = SortOrder.of(type).compare(a, copy);
        int fromCopy = SortOrder.of(Copies.inspector(type)).compare(Copies.of(a, type), copy);
        assertThat(asList(Integer.signum(fromRow), Integer.signum(fromCopy)))
            .as("%s against %s", a, b)
            .containsOnly(expected);
      }
    }
  }

  @Test
  void aDecimalThatDoesNotFitItsTypeIsNull() {
    ObjectInspector type = Types.writable("decimal(2,0)");
    BestRows best =
        new BestRows(new Ranking(type, Ranking.Best.GREATEST, Ranking.Tie.HELD_ROW_STAYS), 1);
    for (long number : new long[] {100, 7, 100}) {
      HiveDecimalWritable key = new HiveDecimalWritable(number);
      if (best.admits(key)) {
        best.add(key, null);
      }
    }
    assertThat(best.bestFirst()).singleElement().extracting(row -> row.key).hasToString("7");
  }

  private static BytesWritable shuffled(Object value, ObjectInspector type) throws SerDeException {
    ByteStream.Output bytes = new ByteStream.Output();
    byte[] nullsLast = {1};
    BinarySortableSerDe.serializeStruct(
        bytes, new Object[] {value}, singletonList(type), new boolean[1], nullsLast, new byte[1]);
    return new BytesWritable(bytes.toByteArray());
  }
}
