package io.hivetopn.qtests;

import static io.hivetopn.qtests.PlanTampering.hooks;
import static io.hivetopn.qtests.Sales.BEST_OF_EACH_SHOP;
import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.client.StatementException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    Sales.assertFirstGroups(session.run(Sales.FIRST_GROUPS));
  }

  @ParameterizedTest(name = "{0}, {1}")
  @CsvSource({"mr, ORC", "mr, PARQUET", "tez, ORC", "tez, PARQUET"})
  void onlyTheBestPartitionsAndFilesAreRead(String engine, String format, Session own) {
    own.run("SET hive.execution.engine=" + engine);
    own.run("SET mapreduce.task.io.sort.mb=8");
    own.run("SET hive.stats.autogather=false");
    own.run("CREATE TABLE log (id int) PARTITIONED BY (dt int) STORED AS " + format);
    own.run("INSERT INTO log PARTITION (dt = 1) VALUES (10), (11)");
    own.run("INSERT INTO log PARTITION (dt = 2) VALUES (20), (21)");
    own.run("INSERT INTO log PARTITION (dt = 2) VALUES (22), (23)");

    Result result = own.run("SELECT id FROM log ORDER BY dt DESC, id DESC LIMIT 2");

    assertThat(result.rows()).containsExactly(singletonList("23"), singletonList("22"));
    assertThat(result.total("TOPN_SCAN_PARTITIONS_SKIPPED")).isEqualTo(1);
    assertThat(result.total("TOPN_SCAN_FILES_SKIPPED")).isEqualTo(1);
    assertThat(result.total("RECORDS_IN")).isEqualTo(2);
  }

  /** In Hive 3.1, a field of the operator chooses the hash, and so the reducer. */
  @ParameterizedTest(name = "vectorized: {0}")
  @ValueSource(booleans = {true, false})
  void ourSinkHashesAsTheOneThatHiveKeepsInAnotherBranch(boolean vectorized, Session own) {
    own.run("SET hive.execution.engine=tez");
    own.run("SET hive.vectorized.execution.enabled=" + vectorized);
    Sales.create(own);
    own.run("CREATE TABLE returns STORED AS ORC AS SELECT id + 5000 AS id FROM sales");
    own.run("SET mapreduce.job.reduces=3");
    own.run(
        hooks(
            PlanTampering.FirstVertexInLlap.class, Mode.HOOK, PlanTampering.NoVertexInLlap.class));

    Result result =
        own.run(
            "SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY id % 50 ORDER BY id) AS r"
                + " FROM (SELECT id FROM sales UNION ALL SELECT id FROM returns) u) x WHERE r = 1");

    assertThat(result.rows())
        .extracting(row -> Integer.valueOf(row.get(0)))
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 50).boxed().collect(toList()));
    assertThat(result.total("TOPN_ROWS_SENT")).isEqualTo(50);
  }

  /** The hint gives the optional side the tag of the preserved one. */
  @Test
  void theOptionalSideOfAReorderedJoinKeepsItsRows(Session own) {
    Sales.create(own);
    own.run("CREATE TABLE wanted AS SELECT explode(array(10, 11, 12)) AS id");
    own.run("SET hive.execution.engine=mr");
    own.run("SET mapreduce.task.io.sort.mb=8");
    own.run("SET hive.cbo.enable=false");
    own.run("SET hive.auto.convert.join=false");

    Result result =
        own.run(
            "SELECT /*+ STREAMTABLE(a) */ a.id, b.id FROM wanted a"
                + " LEFT JOIN (SELECT id FROM sales GROUP BY id) b ON a.id = b.id ORDER BY b.id LIMIT 2");

    assertThat(result.rows()).containsExactly(asList("10", "10"), asList("11", "11"));
    assertThat(result.total("TOPN_ROWS_SENT")).isEqualTo(2);
  }

  /** What keeps every other test from passing on stock Hive's rows. */
  @Test
  void aFallbackToStockHiveFailsATest(Session own) {
    own.run("SET hive.execution.engine=tez");
    Sales.create(own);
    own.run(hooks(PlanTampering.Sabotage.class, Mode.HOOK));

    assertThatThrownBy(() -> own.run(BEST_OF_EACH_SHOP))
        .isInstanceOf(StatementException.class)
        .hasMessageContaining("hive-topn could not plan this query");
  }

  @Test
  void theReaderIsLeftAloneOnlyWhereOrcHasNoPlugins() {
    session.run("SET hive.execution.engine=tez");
    session.run("SET hive.vectorized.execution.enabled=true");

    assertThat(session.run("EXPLAIN " + BEST_OF_EACH_SHOP).rows().toString())
        .contains(
            Need.HIVE_4.isMetBy(session)
                ? "the ORC reader applies the cutoff"
                : "this Hive's ORC is older than 1.8");
  }

  @Test
  void noFilterStandsBeforeAnAggregateThatMisreadsNulls() {
    session.run("SET hive.execution.engine=tez");
    session.run("SET hive.vectorized.execution.enabled=true");

    Result plan =
        session.run(
            "EXPLAIN SELECT shop, max(CAST(id AS decimal(38, 10))) FROM sales GROUP BY shop ORDER BY shop LIMIT 2");

    assertThat(plan.rows().toString())
        .contains(
            Need.HIVE_4.isMetBy(session) ? "before a GROUP BY" : "can misread a NULL decimal");
  }
}
