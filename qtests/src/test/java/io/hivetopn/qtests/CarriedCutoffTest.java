package io.hivetopn.qtests;

import static java.util.Arrays.asList;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The embedded Hive runs its tasks in turn in one JVM, as a reused container does. */
@ExtendWith(SharedHive.class)
class CarriedCutoffTest {
  private static final int TASKS = 3;
  private static final int SHOPS = 30;
  private static final int K = 2;
  private static final String BEST_OF_EACH_SHOP =
      "SELECT shop, price FROM (SELECT *, row_number() OVER (PARTITION BY shop ORDER BY %s) AS r"
          + " FROM offers WHERE %s) x WHERE r <= "
          + K;

  private static Session session;

  /** Each file is the cheapest for a third of the shops, so the order of the tasks is no matter. */
  @BeforeAll
  static void createTable(Session newSession) {
    session = newSession;
    session.run("CREATE TABLE offers (shop int, price int) STORED AS ORC");
    for (int file = 0; file < TASKS; file++) {
      session.run(
          String.format(
              "INSERT INTO offers SELECT i %% %d, (i + %d) %% %d * 1000 + i"
                  + " FROM (SELECT posexplode(split(space(299), ' ')) AS (i, blank)) numbers",
              SHOPS, file, TASKS));
    }
    session.run("SET tez.grouping.min-size=1");
    session.run("SET tez.grouping.max-size=1");
  }

  @AfterEach
  void unset() {
    session.run("SET topn.carry.enabled=");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void laterTasksSendOnlyWhatEarlierOnesHaveNotBeaten(boolean vectorized) {
    session.run((vectorized ? Execution.VECTOR : Execution.ROW).setStatement());

    // The first task wins all shops, the others a third and two thirds, or a third each.
    assertThat(rowsSent("price", "true")).isIn(K * SHOPS * 2L, K * SHOPS * 5L / 3);
    // A query gets nothing from the one before it.
    assertThat(rowsSent("price", "price >= 1000")).isLessThan(K * SHOPS * 2L);
  }

  /** Tez starts tasks in any order, so the best rows go to whichever is first. */
  @ParameterizedTest
  @EnumSource(Execution.class)
  void aLimitsCutoffIsCarriedToo(Execution execution, @TempDir Path folder) throws IOException {
    List<String> file =
        asList("10", "11", GatedFormat.FIRST_ONLY + folder.resolve("gate"), "0", "1");
    String table = "prices_" + execution;
    GatedFormat.createTable(
        session, table + " (price int)", folder.resolve("table"), nCopies(TASKS, file));
    session.run(execution.setStatement());

    Result result = session.run("SELECT price FROM " + table + " ORDER BY price LIMIT 2");

    assertThat(Checks.literals(result)).containsExactly("0", "1");
    assertThat(result.total("GROUPED_INPUT_SPLITS")).isEqualTo(TASKS);
    assertThat(result.total("TOPN_ROWS_SENT")).isEqualTo(2);
  }

  @Test
  void nothingIsCarriedWhenTheSettingIsOff() {
    session.run("SET topn.carry.enabled=false");
    assertThat(rowsSent("price", "true")).isEqualTo(TASKS * SHOPS * K);
  }

  @Test
  void nothingIsCarriedWhereAnotherAttemptCouldSeeOtherRows() {
    assertThat(rowsSent("price", "rand() < 2")).isEqualTo(TASKS * SHOPS * K);
    session.run("CREATE TEMPORARY MACRO lucky(n int) rand() < n + 2");
    assertThat(rowsSent("price", "lucky(shop)")).isEqualTo(TASKS * SHOPS * K);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tez.vertex.failures.maxpercent", "mapreduce.map.failures.maxpercent"})
  void nothingIsCarriedWhereATaskMayBeGivenUp(String setting) {
    session.run("SET " + setting + "=10");
    try {
      assertThat(rowsSent("price", "true")).isEqualTo(TASKS * SHOPS * K);
    } finally {
      session.run("SET " + setting + "=0");
    }
  }

  @Test
  void nothingIsCarriedWhereTheSiteLetsTezGiveUpATask(Session other, @TempDir Path folder)
      throws IOException {
    Path jar =
        Jars.with(
            folder,
            "tez-site.xml",
            "<configuration><property name='tez.vertex.failures.maxpercent' value='10'/></configuration>");
    other.run("ADD JAR " + jar);
    other.run("USE " + session.run("SELECT current_database()").rows().get(0).get(0));
    other.run("SET tez.grouping.min-size=1");
    other.run("SET tez.grouping.max-size=1");

    Result result = other.run(String.format(BEST_OF_EACH_SHOP, "price", "true"));
    assertThat(result.total("TOPN_ROWS_SENT")).isEqualTo(TASKS * SHOPS * K);
  }

  @Test
  void nothingIsCarriedPastAUsersFunction() {
    session.run("CREATE TEMPORARY FUNCTION top AS 'io.hivetopn.udf.ArrayTopN'");
    String price = "top(array(price), 1)[0]";
    assertThat(rowsSent(price, "true")).isEqualTo(TASKS * SHOPS * K);
    assertThat(rowsSent("price", price + " >= 0")).isEqualTo(TASKS * SHOPS * K);
    assertThat(rowsSent("sort_array(array(price))[0]", "true")).isLessThan(TASKS * SHOPS * K);
  }

  private static long rowsSent(String order, String filter) {
    String query = String.format(BEST_OF_EACH_SHOP, order, filter);
    Result result = session.run(query);
    Checks.sameRows(
        Checks.literals(result), Checks.literals(session.run(query, Mode.UNPRUNED)), false);
    return result.total("TOPN_ROWS_SENT");
  }
}
