package io.hivetopn.qtests;

import static io.hivetopn.qtests.PlanTampering.hooks;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.sandbox.EmbeddedHive;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The hook among other hooks and other connections. */
@ExtendWith(SharedHive.class)
public class HookTest {
  private static final String ROWS =
      "(SELECT posexplode(split(space(99), ' ')) AS (i, blank)) numbers";
  private static final String TOP =
      "SELECT i FROM (SELECT i, row_number() OVER (PARTITION BY i % 2 ORDER BY i DESC) AS r FROM "
          + ROWS
          + ") x WHERE r = 1";

  /** Counts its calls. */
  public static final class Bystander extends AbstractSemanticAnalyzerHook {
    private static int calls;

    @Override
    public void postAnalyze(HiveSemanticAnalyzerHookContext context, List<Task<?>> tasks) {
      calls++;
    }
  }

  @Test
  void worksBetweenOtherHooksAndWhenListedTwice(Session session) {
    String bystander = Bystander.class.getName();
    session.run(hooks(bystander, Mode.HOOK, bystander, Mode.HOOK));
    int callsBefore = Bystander.calls;

    assertPruned(session.run(TOP));
    assertThat(Bystander.calls - callsBefore).isEqualTo(2);
  }

  @Test
  void aPlannerThatFailsChangesNothingAndSaysWhy(Session session, EmbeddedHive hive)
      throws IOException {
    session.run("CREATE TABLE t STORED AS ORC AS SELECT i FROM " + ROWS);
    Session lenient = hive.connect();
    lenient.run("USE " + session.run("SELECT current_database()").rows().get(0).get(0));
    lenient.run(hooks(PlanTampering.Sabotage.class, Mode.HOOK));
    // The first sink can be pruned, whatever is wrong with the second.
    String query = TOP.replace(ROWS, "t") + " ORDER BY i LIMIT 1";
    Result result = lenient.run(query);

    assertThat(Checks.literals(result)).containsExactly("98");
    assertThat(result.total("TOPN_ROWS_SEEN")).isZero();
    assertThat(result.shuffledRows()).isEqualTo(lenient.run(query, Mode.STOCK).shuffledRows());
    lenient.close();
    assertThat(new String(Files.readAllBytes(hive.log()), UTF_8))
        .contains("runs as in stock Hive: java.lang.IndexOutOfBoundsException");
  }

  @ParameterizedTest
  @ValueSource(classes = {PlanTampering.Sabotage.class, PlanTampering.SpoiledVectorizer.class})
  void aFailureWhileOrAfterVectorizingLeavesHivesOwnPlan(
      Class<?> tampering, Session session, EmbeddedHive hive) {
    session.run("CREATE TABLE t STORED AS ORC AS SELECT i FROM " + ROWS);
    String query =
        "SELECT * FROM (SELECT b.i % 7 AS g, max(struct(a.i, b.i)).col1 FROM t a JOIN t b ON a.i = b.i"
            + " WHERE a.i NOT BETWEEN 90 AND 200 GROUP BY b.i % 7 ORDER BY g LIMIT 2) x"
            + " ORDER BY g DESC LIMIT 1";
    String explain = "EXPLAIN VECTORIZATION DETAIL " + query;
    assertThat(session.run(explain).rows().toString()).contains("the vertex runs on batches");

    String database = session.run("SELECT current_database()").rows().get(0).get(0);
    List<List<String>> plans = new ArrayList<>();
    for (String hooks : asList(hooks(tampering), hooks(tampering, Mode.HOOK))) {
      for (String statement : asList(explain, query)) {
        try (Session lenient = hive.connect()) {
          lenient.run("USE " + database);
          lenient.run(hooks);
          List<String> rows = new ArrayList<>(Checks.literals(lenient.run(statement)));
          if (statement.equals(query)) {
            assertThat(rows).containsExactly("1 | 85");
          } else {
            rows.removeIf(line -> line.matches(" *Dag(Id|Name): .*"));
            plans.add(rows);
          }
        }
      }
    }
    assertThat(plans.get(1)).containsExactlyElementsOf(plans.get(0));
  }

  @Test
  void theReasonGoesToTheLog(Session session, EmbeddedHive hive) throws IOException {
    session.run(
        TOP.replace("SELECT i FROM", "SELECT i, n FROM")
            .replace(" AS r ", " AS r, ntile(7) OVER (PARTITION BY i % 2 ORDER BY i DESC) AS n "));

    assertThat(Files.readAllLines(hive.log(), UTF_8))
        .anyMatch(line -> line.matches(".*hive-topn: .* of Map 1: not pruned: ntile.*"));
  }

  @Test
  void aDryRunLogsOneLineForAQueryAndChangesNothing(Session session, EmbeddedHive hive)
      throws IOException {
    session.run("CREATE TABLE t STORED AS ORC AS SELECT i FROM " + ROWS);
    session.run(hooks(Mode.HOOK, Mode.HOOK));
    session.run("SET topn.dry.run=true");
    String[] queries = {
      TOP.replace(ROWS, "t"),
      "SELECT i, count(*) FROM t GROUP BY ROLLUP (i) ORDER BY i NULLS FIRST LIMIT 1",
      "SELECT i, rank() OVER (ORDER BY i) FROM t",
      "SELECT max(i + 1) FROM t"
    };
    int before = Files.readAllLines(hive.log(), UTF_8).size();
    for (String query : queries) {
      assertThat(session.run("EXPLAIN " + query).rows())
          .isEqualTo(session.run("EXPLAIN " + query, Mode.STOCK).rows());
    }

    List<String> log = Files.readAllLines(hive.log(), UTF_8);
    assertThat(log.subList(before, log.size()))
        .filteredOn(line -> line.contains("hive-topn"))
        .allMatch(line -> line.matches(".*hive-topn dry run: query \\w+_\\d+_[-\\w]+: .*"))
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .contains("would prune in Map 1 [keeps 1 row per (i % 2), by i DESC"),
            line ->
                assertThat(line).contains("would remove in Map 1 [Hive's Top N Key of 1: no bound"),
            line ->
                assertThat(line)
                    .contains("would neither prune nor remove", "no filter directly after"));
  }

  @Test
  void aDryRunDoesNotCountAFilterThatLlapGoesWithout(Session session, EmbeddedHive hive)
      throws IOException {
    session.run("CREATE TABLE t STORED AS ORC AS SELECT i FROM " + ROWS);
    session.run("SET topn.dry.run=true");
    session.run("SET hive.auto.convert.join=false");
    session.run("SET hive.execution.mode=llap");
    session.run("SET hive.llap.execution.mode=only");
    session.run("SET hive.tez.llap.min.reducer.per.executor=0");
    int before = Files.readAllLines(hive.log(), UTF_8).size();

    session.run(
        "EXPLAIN SELECT a.i, b.i FROM t a LEFT JOIN t b ON a.i + 1 = b.i ORDER BY a.i LIMIT 1");

    List<String> log = Files.readAllLines(hive.log(), UTF_8);
    assertThat(String.join("\n", log.subList(before, log.size())))
        .contains("would leave in Map 1 [off: the vertex runs in LLAP")
        .doesNotContain("would prune");
  }

  @Test
  void theLogNamesABoundThatIsRemoved(Session session, EmbeddedHive hive) throws IOException {
    session.run(
        "SELECT i, count(*) FROM " + ROWS + " GROUP BY ROLLUP (i) ORDER BY i NULLS FIRST LIMIT 77");

    assertThat(Files.readAllLines(hive.log(), UTF_8))
        .anyMatch(
            line ->
                line.matches(
                    ".*query \\S+: .* of Map 1: .*removed: Hive's Top N Key of 77: .*ROLLUP.*"));
  }

  @Test
  void theSinksOfATaskShareItsBudget(Session session, EmbeddedHive hive) throws IOException {
    session.run("CREATE TABLE t STORED AS ORC AS SELECT i FROM " + ROWS);
    session.run("CREATE TABLE least (i int)");
    session.run("CREATE TABLE most (i int)");
    session.run("SET topn.memory.max.size=246810");
    session.run(
        "FROM t INSERT INTO least SELECT i ORDER BY i LIMIT 1"
            + " INSERT INTO most SELECT i ORDER BY i DESC LIMIT 1");

    assertThat(Checks.literals(session.run("SELECT * FROM least, most"))).containsExactly("0 | 99");
    assertThat(Files.readAllLines(hive.log(), UTF_8))
        .filteredOn(line -> line.endsWith("in at most 123405 bytes"))
        .hasSize(2);
  }

  /** Each connection needs classes that those before it, now closed, never loaded. */
  @Test
  void runsOnAConnectionAfterAnotherHasClosed(EmbeddedHive hive) {
    String[] keys = {"i", "cast(i AS decimal(30, 2))", "lpad(i, 9, '0')"};
    try (Session session = hive.connect()) {
      session.run("CREATE TABLE reconnect STORED AS ORC AS SELECT i FROM " + ROWS);
    }
    for (String key : keys) {
      for (Execution execution : Execution.values()) {
        try (Session session = hive.connect()) {
          session.run(execution.setStatement());
          assertPruned(
              session.run(
                  TOP.replace(ROWS, "reconnect").replace("BY i DESC", "BY " + key + " DESC")));
        }
      }
    }
  }

  private static void assertPruned(Result result) {
    assertThat(Checks.literals(result)).containsExactlyInAnyOrder("98", "99");
    assertThat(result.shuffledRows()).isEqualTo(2);
  }
}
