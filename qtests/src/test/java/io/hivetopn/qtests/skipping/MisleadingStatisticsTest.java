package io.hivetopn.qtests.skipping;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.qtests.SharedHive;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Three files of four zones each. Most columns grow with the id, but hide their best row in a zone
 * that looks bad.
 */
@ExtendWith(SharedHive.class)
@Tag("long")
@Tag("soak")
class MisleadingStatisticsTest {
  private static final String[] FORMATS = {"orc", "parquet"};
  private static final String SECOND = "'2025-01-01 00:00:00.'";

  private static final String[][] COLUMNS = {
    {"id", "int", "i"},
    {"file", "int", "i DIV 4000"},
    {"one_null", "bigint", "if(i = 1500, NULL, i)"},
    {"nan_first", "double", "if(i = 1000, CAST('NaN' AS double), if(i = 1001, -5, i))"},
    {"nan_inside", "float", "if(i = 1500, CAST('NaN' AS double), i)"},
    {
      "zero",
      "double",
      "CAST(CASE i WHEN 1 THEN '0.0' WHEN 9500 THEN '-0.0' ELSE i + 1 END AS double)"
    },
    {
      "long_text", "string", "concat(i DIV 4000, repeat('x', 1100), if(i = 1500, 99999, 10000 + i))"
    },
    {"url", "string", "concat(i DIV 4000, repeat('x', 70), if(i = 1500, 99999, 10000 + i))"},
    {
      "emoji", "string", "CASE i WHEN 1500 THEN '😀' WHEN 11500 THEN 'ｚ' ELSE concat(10000 + i) END"
    },
    {
      "padded",
      "char(8)",
      "CASE i WHEN 1500 THEN 'a\\t' WHEN 1501 THEN 'a' WHEN 9500 THEN 'a\\b' ELSE concat('A', 10000 + i) END"
    },
    {"short_text", "varchar(6)", "concat(10000 + i, if(i % 2 = 0, 'é', 'e'))"},
    {
      "nanos", "timestamp", "concat(" + SECOND + ", lpad(if(i = 9500, 11999999, i * 1000), 9, '0'))"
    },
    {
      "before_1970",
      "timestamp",
      "concat('1969-12-31 23:59:', 48 + i DIV 1000, '.', 100 + i % 1000 DIV 2)"
    },
    {
      "old_day",
      "date",
      "if(i = 9500, '1000-01-01', if(i = 1500, '1000-01-03', concat(1600 + i DIV 2, '-01-01')))"
    },
    {"amount", "decimal(9,2)", "(i - 6000) * 1.28"},
    {"wide", "decimal(38,10)", "(i - 6000) * 100000000000000000.5"},
    {"tags", "map<string,array<int>>", "map('a', array(i, -i))"},
    {"point", "struct<x:int,y:string>", "named_struct('x', i, 'y', concat(i))"}
  };

  private static Session session;

  @BeforeAll
  static void createTables(Session classSession) {
    session = classSession;
    session.run("SET hive.cbo.enable=false");
    session.run("SET hive.stats.column.autogather=false");
    session.run("SET parquet.page.row.count.limit=1000");
    session.run("SET hive.parquet.write.int64.timestamp=true");
    session.run("SET hive.parquet.timestamp.time.unit=nanos");
    String values =
        Stream.of(COLUMNS)
            .map(c -> c[1].contains("<") ? c[2] : "CAST(" + c[2] + " AS " + c[1] + ")")
            .collect(joining(", "));
    for (String format : FORMATS) {
      session.run(
          String.format(
              "CREATE TABLE t_%s (%s) STORED AS %1$s TBLPROPERTIES ('orc.row.index.stride' = '1000')",
              format, Stream.of(COLUMNS).map(c -> c[0] + " " + c[1]).collect(joining(", "))));
      for (int file = 0; file < 3; file++) {
        session.run(
            String.format(
                "INSERT INTO t_%s SELECT %s FROM %s WHERE i DIV 4000 = %d",
                format, values, Skips.numbers(12_000), file));
      }
    }
    session.run("RESET hive.cbo.enable");
  }

  /** Where a format's bounds of the column are of no use, the order starts with the file. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      value = {
        "one_null DESC             | 1500 11999",
        "one_null DESC NULLS LAST  | 11999 11998",
        "one_null NULLS FIRST      | 1500 0",
        "nan_first                 | 1001 0",
        "file, nan_first DESC      | 1000 3999",
        "file, nan_inside DESC     | 1500 3999",
        "nan_inside                | 0 1",
        "zero                      | 9500 1",
        "file, long_text DESC      | 1500 3999",
        "url DESC                  | 11999 11998",
        "file, url DESC            | 1500 3999",
        "emoji DESC                | 1500 11500",
        "padded DESC               | 1500 9500",
        "short_text DESC           | 11999 11998",
        "nanos DESC                | 9500 11999",
        "before_1970               | 0 1",
        "old_day                   | 9500 1500",
        "amount                    | 0 1",
        "amount DESC               | 11999 11998",
        "wide                      | 0 1"
      })
  void theBestRowsAreFoundWhereverTheyHide(String order, String ids) {
    for (String format : FORMATS) {
      Result result =
          session.run("SELECT id FROM t_" + format + " ORDER BY " + order + ", id LIMIT 2");

      assertThat(idsOf(result)).as(format).isEqualTo(ids);
      assertThat(Skips.of(result)).as(format).isPositive();
    }
  }

  /** ORC shows a NaN in its sum, and Parquet need not show it at all. */
  @ParameterizedTest
  @CsvSource({"orc, true", "parquet, false"})
  void aNanBeatsEveryMaximum(String format, boolean skips) {
    Result result = session.run("SELECT id FROM t_" + format + " ORDER BY nan_inside DESC LIMIT 2");

    assertThat(idsOf(result)).isEqualTo("1500 11999");
    assertThat(Skips.of(result) > 0).isEqualTo(skips);
  }

  @ParameterizedTest
  @ValueSource(strings = {"orc", "parquet"})
  void bothZerosRankFirstInARowModeReducer(String format) {
    session.run("SET hive.vectorized.execution.reduce.enabled=false");
    Result result =
        session.run(
            "SELECT id FROM (SELECT id, rank() OVER (ORDER BY zero) AS r FROM t_"
                + format
                + ") x WHERE r = 1 ORDER BY id");
    session.run("RESET hive.vectorized.execution.reduce.enabled");

    assertThat(idsOf(result)).isEqualTo("1 9500");
    assertThat(Skips.of(result)).isPositive();
  }

  @ParameterizedTest
  @CsvSource({"orc, 'tags, point'", "parquet, point", "parquet, tags"})
  void complexColumnsAreOrdinary(String format, String columns) {
    Skips.assertRightAndSkipped(
        session, "SELECT id, " + columns + " FROM t_" + format + " ORDER BY id DESC LIMIT 1100");
  }

  /** Every type goes through a page that is cut, as the long text's pages end at other rows. */
  @ParameterizedTest
  @ValueSource(strings = {"orc", "parquet"})
  void theOtherColumnsOfTheRowsThatAreLeftAreTheirOwn(String format) {
    Skips.assertRightAndSkipped(
        session,
        "SELECT id, one_null, nan_inside, zero, md5(long_text), padded, nanos, old_day, amount, wide FROM t_"
            + format
            + " WHERE id % 3 = 0 AND id < 10500 ORDER BY id DESC LIMIT 400");
  }

  @ParameterizedTest
  @ValueSource(strings = {"orc", "parquet"})
  void aColumnThatOldFilesLackOrHoldInAnotherType(String format) {
    String table = "changed_" + format;
    session.run("CREATE TABLE " + table + " (file int, v int) STORED AS " + format);
    session.run("INSERT INTO " + table + " VALUES (0, 9), (0, 10)");
    session.run("INSERT INTO " + table + " VALUES (0, 20), (0, 30)");
    session.run("ALTER TABLE " + table + " ADD COLUMNS (late int)");
    session.run("INSERT INTO " + table + " VALUES (1, 1, 5), (1, 2, 6)");
    session.run("INSERT INTO " + table + " VALUES (2, 3, 7), (2, 4, 8)");

    Result nulls = session.run("SELECT v FROM " + table + " ORDER BY late DESC, v LIMIT 1");
    Result values = session.run("SELECT v FROM " + table + " ORDER BY late LIMIT 1");
    session.run("ALTER TABLE " + table + " CHANGE v v string");
    Result retyped = session.run("SELECT v FROM " + table + " ORDER BY file, v DESC LIMIT 1");

    assertThat(Stream.of(nulls, values, retyped).map(MisleadingStatisticsTest::idsOf))
        .containsExactly("9", "1", "9");
    assertThat(Stream.of(nulls, values, retyped).map(result -> result.total(Skips.FILES)))
        .containsExactly(3L, 3L, 2L);
  }

  /** By its name, the first file lacks the key. */
  @ParameterizedTest
  @ValueSource(strings = {"tez", "mr"})
  void aRenamedParquetColumnThatIsReadByItsPlace(String engine, Session own) {
    own.run(
        "CREATE TABLE t (a int) STORED AS PARQUET TBLPROPERTIES ('parquet.column.index.access' = 'true')");
    own.run("INSERT INTO t VALUES (1)");
    own.run("ALTER TABLE t CHANGE a b int");
    own.run("INSERT INTO t VALUES (2)");
    own.run("INSERT INTO t VALUES (3)");
    own.run("SET hive.vectorized.execution.enabled=false");
    own.run("SET hive.execution.engine=" + engine);

    Result result = own.run("SELECT b FROM t ORDER BY b LIMIT 1");

    assertThat(idsOf(result)).isEqualTo("1");
    assertThat(result.total(Skips.FILES)).isPositive();
  }

  /** The key's pages are short, so the one page of zeros is cut. */
  @Test
  void aZeroKeepsItsSignInAPageThatIsCut(Session own) {
    own.run("SET parquet.page.size=20000");
    own.run("SET parquet.dictionary.page.size=100");
    own.run(
        "CREATE TABLE t STORED AS PARQUET AS SELECT lpad(i, 50, '0') AS k,"
            + " CAST(if(i % 2 = 0, '0.0', '-0.0') AS double) AS zero FROM "
            + Skips.numbers(2000));

    Result result = own.run("SELECT zero FROM t ORDER BY k DESC LIMIT 2");

    assertThat(idsOf(result)).isEqualTo("-0.0 0.0");
    assertThat(result.total(Skips.ZONES)).isPositive();
  }

  /**
   * It is NULL for a number, but for text its own name, which beats every date. That one is always
   * read.
   */
  @ParameterizedTest
  @CsvSource({"orc, int, 3", "orc, string, 2", "parquet, date, 3", "parquet, string, 2"})
  void theDefaultPartition(String format, String type, int skipped) {
    String table = "days_" + format + "_" + type;
    session.run(
        "CREATE TABLE " + table + " (id int) PARTITIONED BY (dt " + type + ") STORED AS " + format);
    String day = type.equals("int") ? "i" : "concat('2025-01-0', i)";
    session.run(
        String.format(
            "INSERT INTO %s SELECT i, if(i = 0, NULL, %s) FROM %s", table, day, Skips.numbers(5)));

    Result latest = session.run("SELECT id FROM " + table + " ORDER BY dt DESC LIMIT 2");
    Result earliest = session.run("SELECT id FROM " + table + " ORDER BY dt LIMIT 2");

    assertThat(idsOf(latest)).isEqualTo("0 4");
    assertThat(idsOf(earliest)).isEqualTo("1 2");
    assertThat(latest.total(Skips.PARTITIONS)).isEqualTo(skipped);
    assertThat(earliest.total(Skips.PARTITIONS)).isEqualTo(skipped);
  }

  private static String idsOf(Result result) {
    return result.rows().stream().map(row -> row.get(0)).collect(joining(" "));
  }
}
