package io.hivetopn.qtests;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** While memory lasts, a map task shuffles its own top k and no more. */
@ExtendWith(SharedHive.class)
class ExactShuffleTest {
  private static Session session;

  /** Each of 500 shops has 20 rows: five of each number of stars. */
  @BeforeAll
  static void createTable(Session newSession) {
    session = newSession;
    // In row mode, it would drop rows before the jar could count them.
    session.run("SET hive.optimize.topnkey=false");
    session.run(
        "CREATE TABLE reviews STORED AS ORC AS SELECT i AS id, i % 500 AS shop, (i DIV 500) % 4 AS"
            + " stars FROM (SELECT posexplode(split(space(9999), ' ')) AS (i, blank)) numbers");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "50  | SELECT stars FROM reviews ORDER BY stars LIMIT 50",
        "100 | SELECT id FROM reviews ORDER BY id DESC LIMIT 100",
        "700 | SELECT id FROM reviews ORDER BY id DESC LIMIT 600 OFFSET 100"
      })
  void aLimitSendsK(long rows, String query) {
    assertShuffles(rows, query);
  }

  @ParameterizedTest
  @CsvSource({"1000, row_number, 2", "2500, rank, 5", "5000, rank, 6", "7500, dense_rank, 3"})
  void aWindowSendsKOfEachPartitionAndTheTiesThatCount(long rows, String function, int k) {
    assertShuffles(
        rows,
        String.format(
            "SELECT shop, stars, r FROM (SELECT *, %s() OVER (PARTITION BY shop ORDER BY stars"
                + " DESC) AS r FROM reviews) x WHERE r <= %d",
            function, k));
  }

  private static void assertShuffles(long rows, String query) {
    for (Execution execution : Execution.values()) {
      session.run(execution.setStatement());
      Result result = session.run(query);

      Checks.sameRows(
          Checks.literals(result), Checks.literals(session.run(query, Mode.UNPRUNED)), false);
      assertThat(result.shuffledRows()).isEqualTo(rows);
      assertThat(result.total("TOPN_ROWS_SENT")).isEqualTo(rows);
      assertThat(result.total("TOPN_ROWS_EXCLUDED") + result.total("TOPN_SCAN_ROWS_SKIPPED"))
          .isEqualTo(10_000 - rows);
    }
  }
}
