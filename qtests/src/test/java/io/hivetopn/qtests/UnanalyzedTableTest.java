package io.hivetopn.qtests;

import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Without column statistics, the keys of one file decide on a first pass. */
@ExtendWith(SharedHive.class)
class UnanalyzedTableTest {
  private static final int ROWS = 500_000;
  private static final String TOP =
      "SELECT %s, count(*) AS n FROM visits %s GROUP BY %1$s ORDER BY n DESC LIMIT 1";

  /** Every other row is of one page, and each of the rest of its own. */
  @ParameterizedTest
  @CsvSource({
    "ORC, Hive knows no column statistics",
    "PARQUET, Hive knows no column statistics",
    "TEXTFILE, text is read twice only"
  })
  void onlyAKeyOfManyValuesGetsAFirstPass(String format, String reason, Session session) {
    session.run("SET hive.execution.engine=tez");
    session.run("SET hive.explain.user=false");
    session.run("SET hive.stats.column.autogather=false");
    session.run(
        ("CREATE TABLE visits STORED AS " + format)
            + " AS SELECT if(b % 2 = 0, 'home', substr(md5(concat(a, '/', b)), 1, 20)) AS page,"
            + " md5(CAST(b AS string)) AS site, CAST(b % 10 AS decimal(18, 2)) AS price"
            + (" FROM (SELECT posexplode(split(space("
                + (ROWS / 1000 - 1)
                + "), ' ')) AS (a, blank)) x")
            + " LATERAL VIEW posexplode(split(space(999), ' ')) y AS b, other");

    Result result = session.run(String.format(TOP, "page", ""));

    assertThat(result.rows()).containsExactly(asList("home", String.valueOf(ROWS / 2)));
    assertThat(result.total("TOPN_FILTER_ROWS_DROPPED")).isGreaterThan(ROWS / 4);
    for (String query :
        asList(
            String.format(TOP, "site", ""),
            String.format(TOP, "price", ""),
            String.format(TOP, "substr(page, 1, 1)", ""),
            String.format(TOP, "page", "WHERE site LIKE 'a%'"))) {
      assertThat(session.run("EXPLAIN " + query).rows().toString())
          .contains("first pass: off: " + reason);
    }
  }
}
