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

  /** The keys are shuffled, so every run spans them all, and the reducer must hold or spill it. */
  @Test
  void tenThousandRunsAtOnce() {
    // A buffer gets a quarter of this share, which is under 48 KiB.
    session.run("SET topn.memory.fraction=0.00024");
    Result result =
        window("row_number() OVER (PARTITION BY id * 7919L % " + ROWS + " ORDER BY id)", 1);
    session.run("SET topn.memory.fraction=");

    assertTotals(result, ROWS, ROWS * (ROWS - 1) / 2);
    assertThat(result.total("TOPN_BLOCKS_SENT")).isPositive();
    assertThat(result.shuffledBytes()).isGreaterThan(10_000L * (48 << 10));
  }

  @Test
  void oneKeyWithTwelveMillionRows() {
    Result result =
        session.run(
            "SELECT count(*), sum(r), sum(if(r = 4 * id + copy + 1, 1, 0)) FROM"
                + " (SELECT id, copy, row_number() OVER (PARTITION BY tied ORDER BY id, copy) AS r"
                + " FROM wide LATERAL VIEW explode(array(0, 1, 2, 3)) copies AS copy) x");

    long rows = 4 * ROWS;
    assertThat(Checks.literals(result))
        .containsExactly(rows + " | " + rows * (rows + 1) / 2 + " | " + rows);
    assertThat(result.total("TOPN_BLOCKS_SENT")).isPositive();
  }

  @Test
  void aThousandRowsOfOneMegabyte() {
    Result result =
        session.run(
            "SELECT count(*), sum(id), sum(length(large)) FROM (SELECT id, large,"
                + " row_number() OVER (PARTITION BY id ORDER BY tied) AS r"
                + " FROM (SELECT * FROM wide WHERE id < 1000) few"
                + " LATERAL VIEW explode(array(rpad(id, 1000000, 'x'))) one AS large) x WHERE r = 1");

    assertThat(Checks.literals(result)).containsExactly("1000 | 499500 | 1000000000");
    // Behind a lateral view, Hive adds each counter up twice.
    assertThat(result.total("TOPN_BLOCKS_SENT")).isEqualTo(2 * 1000);
    assertThat(result.shuffledBytes()).isGreaterThan(1_000_000_000L);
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
