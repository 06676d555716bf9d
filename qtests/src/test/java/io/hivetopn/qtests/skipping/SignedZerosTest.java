package io.hivetopn.qtests.skipping;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.qtests.SharedHive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The last zone holds −0.0, 0.0, 0.0, which only skipping makes a batch of their own. */
@ExtendWith(SharedHive.class)
class SignedZerosTest {
  private static final String ZEROS =
      "(SELECT i, CAST(CASE WHEN i < 10000 THEN '5' WHEN i = 10000 THEN '-0.0' ELSE '0.0' END AS double) AS d FROM "
          + Skips.numbers(10_003)
          + ") zeros";

  @ParameterizedTest
  @ValueSource(strings = {"ORC", "PARQUET"})
  void inAnyColumn(String format, Session session) {
    session.run("SET parquet.page.row.count.limit=1000");
    session.run("SET parquet.enable.dictionary=false");
    session.run(
        String.format(
            "CREATE TABLE t (i int, d double, f float, s struct<x:double>, l array<double>, m map<int,double>, gaps double)"
                + " PARTITIONED BY (p double) STORED AS %s",
            format));
    session.run(
        "INSERT INTO t PARTITION (p = 1.5) SELECT i, d, d, named_struct('x', d), array(d), map(1, d), if(i = 10001, NULL, d) FROM "
            + ZEROS);
    // With a list or a map, Parquet skips no pages.
    String values = format.equals("ORC") ? "d, f, s.x, l[0], m[1]" : "d, f, s.x, d, d";

    Result result = session.run("SELECT " + values + ", gaps, p FROM t ORDER BY i DESC LIMIT 3");

    assertThat(textOf(result))
        .isEqualTo(
            "0.0 0.0 0.0 0.0 0.0 0.0 1.5, 0.0 0.0 0.0 0.0 0.0 null 1.5, -0.0 -0.0 -0.0 -0.0 -0.0 -0.0 1.5");
    assertThat(result.total(Skips.ZONES)).isPositive();
  }

  /** Taken for the −0.0 before it, the last row would lose against the cutoff. */
  @Test
  void inAKeyThatTheOrcReaderTests(Session session) {
    session.run(
        "CREATE TABLE t STORED AS ORC AS SELECT i, CAST(CASE WHEN i < 10000 THEN -1 - i"
            + " WHEN i < 20000 THEN if(i % 2 = 0, '-0.0', '-1') WHEN i = 20001 THEN '0.0' ELSE '-0.0' END AS double) AS d,"
            + " concat(i) AS text FROM "
            + Skips.numbers(20_002));

    Result result = session.run("SELECT d, text FROM t WHERE i % 7 <> 3 ORDER BY d DESC LIMIT 1");

    assertThat(textOf(result)).isEqualTo("0.0 20001");
    assertThat(result.total("TOPN_SCAN_ROWS_SKIPPED")).isPositive();
  }

  @Test
  void inAnOrcColumnWhoseTypeHasChanged(Session session) {
    session.run("CREATE TABLE t (i int, d float, n int) STORED AS ORC");
    session.run("INSERT INTO t SELECT i, d, 7 FROM " + ZEROS);
    session.run("INSERT INTO t VALUES (-1, 1, 1)");
    session.run("ALTER TABLE t REPLACE COLUMNS (i int, d double, n double)");

    Result result = session.run("SELECT d, n FROM t ORDER BY i DESC LIMIT 3");

    assertThat(textOf(result)).isEqualTo("0.0 7.0, 0.0 7.0, -0.0 7.0");
    assertThat(result.total(Skips.FILES)).isEqualTo(1);
  }

  private static String textOf(Result result) {
    return result.rows().stream().map(row -> String.join(" ", row)).collect(joining(", "));
  }
}
