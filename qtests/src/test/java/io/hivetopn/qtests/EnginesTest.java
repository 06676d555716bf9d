package io.hivetopn.qtests;

import static io.hivetopn.qtests.Sales.BEST_OF_EACH_SHOP;
import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.sandbox.Result;
import io.hivetopn.sandbox.Session;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each shape of query on each engine, in vector and row mode. Runs on every version of Hive. */
@ExtendWith(SharedHive.class)
class EnginesTest {
  private static Session session;

  @BeforeAll
  static void createTable(Session classSession) {
    session = classSession;
    session.run("SET hive.explain.user=false");
    session.run("SET mapreduce.task.io.sort.mb=8");
    Sales.create(session);
  }

  @ParameterizedTest(name = "{0}, vectorized: {1}")
  @CsvSource({"mr, true", "mr, false", "tez, true", "tez, false"})
  void aTaskSendsItsOwnTopK(String engine, boolean vectorized) {
    session.run("SET hive.execution.engine=" + engine);
    session.run("SET hive.vectorized.execution.enabled=" + vectorized);
    String plan = session.run("EXPLAIN VECTORIZATION " + BEST_OF_EACH_SHOP).rows().toString();
    assertThat(plan).contains("hive-topn: ", engine.equals("mr") ? "Map Reduce" : "Tez");
    assertThat(plan.contains("Execution mode: vectorized")).isEqualTo(vectorized);

    Sales.assertRightAndPruned(session.run(BEST_OF_EACH_SHOP));

    Result limit = session.run("SELECT shop FROM sales ORDER BY shop DESC LIMIT 2");
    assertThat(limit.rows()).containsExactly(singletonList("4"), singletonList("4"));
    assertThat(limit.total("TOPN_ROWS_SENT")).isEqualTo(2);

    Result groups =
        session.run(
            "SELECT shop, count(DISTINCT id) FROM sales GROUP BY shop ORDER BY shop LIMIT 2");
    assertThat(groups.rows()).containsExactly(asList("0", "600"), asList("1", "600"));
    assertThat(groups.total("TOPN_ROWS_SENT")).isBetween(2 * 600L, 2 * 600L + 2);
  }
}
