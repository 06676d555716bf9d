package io.hivetopn.qtests;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Three million rows of 200 bytes in a heap of 768 MiB: {@code mvn verify -Dlow-memory}. Row i is
 * of partition i / 2, so the right answers follow from arithmetic.
 */
@ExtendWith(SharedHive.class)
class LowMemoryCheck {
  private static final long ROWS = 3_000_000;
  private static final String TOTALS = "SELECT count(*), sum(id), sum(length(payload)) FROM ";

  private static Session session;

  @BeforeAll
  static void createTable(Session newSession) {
    assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(768L << 20);
    session = newSession;
    // With its default sorter, Tez itself runs out of memory.
    session.run("SET tez.runtime.sorter.class=LEGACY");
    session.run("SET tez.runtime.io.sort.mb=32");
    session.run("SET hive.stats.column.autogather=false");
    session.run(
        "CREATE TABLE wide STORED AS ORC AS"
            + " SELECT id, concat('customer ', id DIV 2) AS customer, 0 AS tied,"
            + " rpad(id, 200, 'x') AS payload"
            + " FROM (SELECT a * 1000 + b AS id"
            + " FROM (SELECT posexplode(split(space(2999), ' ')) AS (a, blank)) thousands"
            + " LATERAL VIEW posexplode(split(space(999), ' ')) units AS b, blank2) numbers");
  }

  @Test
  void theLatestRowOfEachOfManyPartitions() {
    Result result = window("row_number() OVER (PARTITION BY customer ORDER BY id DESC)", 1);

    assertTotals(result, ROWS / 2, (ROWS / 2) * (ROWS / 2));
    assertThat(result.total("TOPN_FLUSHES")).isPositive();
    assertThat(result.total("TOPN_ROWS_SENT")).isLessThan(ROWS / 2 + 100);
  }

  @Test
  void aLargeKOverManyPartitions() {
    assertAllRowsAfterAFlush(window("rank() OVER (PARTITION BY customer ORDER BY id)", 1000), ROWS);
  }

  @Test
  void rowsThatAllTie() {
    assertAllRowsAfterAFlush(window("rank() OVER (ORDER BY tied)", 1), ROWS);
  }

  @Test
  void aLimitLargerThanTheBudget() {
    assertAllRowsAfterAFlush(
        session.run(TOTALS + "(SELECT * FROM wide ORDER BY id LIMIT 2500000) x"), 2_500_000);
  }

  private static Result window(String function, int k) {
    return session.run(TOTALS + "(SELECT *, " + function + " AS r FROM wide) x WHERE r <= " + k);
  }

  private static void assertAllRowsAfterAFlush(Result result, long rows) {
    assertTotals(result, rows, rows * (rows - 1) / 2);
    assertThat(result.total("TOPN_FLUSHES")).isPositive();
    assertThat(result.total("TOPN_ROWS_BYPASSED")).isPositive();
  }

  private static void assertTotals(Result result, long rows, long sumOfIds) {
    assertThat(Checks.literals(result))
        .containsExactly(rows + " | " + sumOfIds + " | " + 200 * rows);
  }
}
