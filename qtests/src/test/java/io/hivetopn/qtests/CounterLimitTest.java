package io.hivetopn.qtests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Tez fails a query whose counters have over 120 names, and stock Hive comes close with nine
 * tables.
 */
@ExtendWith(SharedHive.class)
class CounterLimitTest {
  private static Session session;

  @BeforeAll
  static void createTables(Session classSession) {
    session = classSession;
    session.run("SET hive.stats.column.autogather=false");
    session.run("SET topn.first.pass=true");
    Sales.create(session);
    session.run("CREATE TABLE small STORED AS ORC AS SELECT explode(array(0, 1, 2, 3, 4)) AS shop");
    // Or Hive would read it once for all joins.
    session.run("SET hive.optimize.shared.work=false");
  }

  @Test
  void ourCountersGiveWay() {
    String query = "SELECT s.id FROM sales s" + joins(8) + " ORDER BY s.id LIMIT 3";

    Result result = session.run(query);

    assertThat(result.rows()).hasToString("[[0], [1], [2]]");
    assertThat(result.total("RECORDS_OUT_INTERMEDIATE")).isEqualTo(8 * 5 + 3);
    assertThat(planOf(query))
        .contains("hive-topn counters: off: the query may come near its limit of 120");
  }

  @Test
  void soDoesAFirstPass() {
    String first = "(SELECT shop, sum(id) AS n FROM sales GROUP BY shop ORDER BY n DESC LIMIT 1) s";
    String query = "SELECT s.shop FROM " + first + joins(7);

    assertThat(session.run(query).rows())
        .isEqualTo(session.run(query, Mode.UNPRUNED).rows())
        .hasSize(1);
    assertThat(planOf(query))
        .contains("hive-topn first pass: off: the query may come near its limit");
  }

  private static String joins(int tables) {
    return IntStream.range(0, tables)
        .mapToObj(i -> String.format(" JOIN small t%d ON (s.shop + %1$d) %% 5 = t%1$d.shop", i))
        .collect(joining());
  }

  private static String planOf(String query) {
    return session.run("EXPLAIN " + query).rows().toString();
  }
}
