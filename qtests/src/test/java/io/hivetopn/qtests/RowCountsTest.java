package io.hivetopn.qtests;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What Hive learns from a pruned query is what it plans other people's queries with. */
@ExtendWith(SharedHive.class)
class RowCountsTest {
  private static final Pattern LEARNED = Pattern.compile("\\(RUNTIME\\) Num rows: (\\d+)");
  private static final String SCAN = "SELECT id, price FROM sales WHERE price IS NOT NULL";
  private static final String RANKED =
      "SELECT id, row_number() OVER (PARTITION BY shop ORDER BY price) AS r FROM sales";
  private static final String SORTED = SCAN + " ORDER BY price";

  private Session session;

  @BeforeEach
  void createTable(Session newSession) {
    session = newSession;
    session.run("SET hive.execution.engine=tez");
    session.run("SET hive.explain.user=false");
    Sales.create(session);
    session.run("SET hive.query.reexecution.always.collect.operator.stats=true");
    session.run("SET hive.query.reexecution.stats.persist.scope=hiveserver");
  }

  @Test
  void aPrunedLimitTeachesNoSize() {
    assertThat(session.run(SORTED + " LIMIT 3").total("TOPN_ROWS_SENT")).isEqualTo(3);

    assertThat(learnedFor(SORTED)).isSubsetOf(Sales.ROWS);
  }

  /** This runs the query, learns from it and explains it again, whatever the settings. */
  @Test
  void neitherDoesAReoptimization() {
    session.run("SET hive.query.reexecution.always.collect.operator.stats=false");
    session.run("EXPLAIN REOPTIMIZATION " + SORTED + " LIMIT 3");

    assertThat(learnedFor(SORTED)).isSubsetOf(Sales.ROWS);
  }

  @Test
  void aPrunedWindowTeachesNoSize() {
    Result best = session.run("SELECT * FROM (" + RANKED + ") x WHERE r = 1");
    assertThat(best.total("TOPN_ROWS_SENT")).isEqualTo(Sales.SHOPS);

    assertThat(learnedFor(RANKED)).isSubsetOf(Sales.ROWS);
  }

  @Test
  void norDoesAWindowUnderALimit() {
    String sorted = "SELECT * FROM (" + RANKED + ") x ORDER BY r";
    assertThat(session.run(sorted + " LIMIT 1").total("TOPN_ROWS_EXCLUDED")).isPositive();

    assertThat(learnedFor(sorted)).isSubsetOf(Sales.ROWS);
  }

  @Test
  void norDoesAFilteredAggregation() {
    String groups = "SELECT id, max(price) AS m FROM sales GROUP BY id ORDER BY m DESC NULLS LAST";
    assertThat(session.run(groups + " LIMIT 3").total("TOPN_FILTER_ROWS_DROPPED")).isPositive();

    assertThat(learnedFor(groups)).isSubsetOf(Sales.ROWS);
  }

  @Test
  void norDoesAFirstPass() {
    session.run("SET topn.first.pass=true");
    String groups = "SELECT id, sum(price) AS s FROM sales GROUP BY id ORDER BY s DESC NULLS LAST";
    assertThat(session.run(groups + " LIMIT 3").total("TOPN_FILTER_ROWS_DROPPED")).isPositive();

    assertThat(learnedFor(groups)).isSubsetOf(Sales.ROWS);
  }

  @Test
  void whatFollowsTheLimitStillTeachesItsSize() {
    String query = "SELECT id FROM (" + SORTED + " LIMIT 7) x WHERE price % 2 = 1";
    int rows = session.run(query).rows().size();

    assertThat(learnedFor(query)).contains(rows);
  }

  /** Shows that those that expect no size can fail. */
  @Test
  void aQueryThatIsNotPrunedTeachesItsSize() {
    session.run(RANKED);

    assertThat(learnedFor(RANKED)).containsOnly(Sales.ROWS);
  }

  private List<Integer> learnedFor(String query) {
    String plan = session.run("EXPLAIN " + query, Mode.STOCK).rows().toString();
    List<Integer> sizes = new ArrayList<>();
    for (Matcher size = LEARNED.matcher(plan); size.find(); ) {
      sizes.add(Integer.valueOf(size.group(1)));
    }
    return sizes;
  }
}
