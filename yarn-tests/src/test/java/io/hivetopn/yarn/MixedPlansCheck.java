package io.hivetopn.yarn;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.sandbox.LlapDaemonProcess;
import java.nio.file.Paths;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plans with some vertices in an LLAP daemon and others in YARN's containers. */
class MixedPlansCheck {
  private static final int ROWS = 3000;

  private static LlapDaemonProcess daemon;
  private static Cluster cluster;
  private static Session session;

  @BeforeAll
  static void start() throws Exception {
    daemon =
        new LlapDaemonProcess(
            Paths.get(System.getProperty("hivetopn.folder")).resolveSibling("daemon-beside-yarn"),
            singletonList(Paths.get(System.getProperty("hivetopn.jar"))),
            emptyList());
    cluster = new Cluster(LlapDaemonProcess.SITE_SETTINGS);
    session = cluster.connect();
    session.run("SET hive.stats.column.autogather=false");
    session.run(
        "CREATE TABLE sales STORED AS ORC AS SELECT i AS id, i % 2 AS shop FROM"
            + (" (SELECT posexplode(split(space(" + (ROWS - 1) + "), ' ')) AS (i, blank)) n"));
    // Hive keeps a vertex that calls a temporary function out of the daemon.
    session.run("CREATE TEMPORARY FUNCTION array_top_n AS 'io.hivetopn.udf.ArrayTopN'");
    session.run("SET mapreduce.job.reduces=2");
  }

  @AfterAll
  static void stop() throws Exception {
    cluster.close();
    daemon.close();
  }

  @Test
  void theDaemonScansAndContainersReduce() {
    use("map", true);
    String query = "SELECT id FROM sales ORDER BY id DESC LIMIT 2";

    Result result = session.run(query);

    assertThat(whereVerticesRun(query)).containsExactly("llap", "container");
    assertThat(result.rows()).containsExactly(asList("2999"), asList("2998"));
    assertThat(result.total("TOPN_ROWS_SENT")).isEqualTo(2);
  }

  /** Each shop's rows must meet on one reducer, whichever kind of sink has sent them. */
  @ParameterizedTest(name = "topn.llap.enabled={0}")
  @ValueSource(booleans = {true, false})
  void aContainerAndTheDaemonFeedOneWindow(boolean daemonIsPruned) {
    use("all", daemonIsPruned);
    String query =
        "SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY shop ORDER BY id DESC) r FROM"
            + " (SELECT 2 * id AS id, shop FROM sales UNION ALL"
            + "  SELECT array_top_n(array(2 * id + 1), 1)[0], shop FROM copy) u) x WHERE r <= 2";
    session.run("CREATE TABLE IF NOT EXISTS copy STORED AS ORC AS SELECT * FROM sales");

    Result result = session.run(query);

    assertThat(whereVerticesRun(query)).containsExactlyInAnyOrder("llap", "container", "llap");
    assertThat(result.rows())
        .containsExactlyInAnyOrder(asList("5999"), asList("5998"), asList("5997"), asList("5996"));
    assertThat(result.total("TOPN_ROWS_SENT")).isEqualTo(daemonIsPruned ? 8 : 4);
  }

  @Test
  void aFirstPassInTheDaemonServesReducersInContainers() {
    use("map", true);
    session.run("SET topn.first.pass=true");

    Result result =
        session.run(
            "SELECT k, count(*) n FROM (SELECT if(id % 10 = 0, 0, id) k FROM sales) x GROUP BY k ORDER BY n DESC LIMIT 1");

    assertThat(result.rows()).containsExactly(asList("0", "300"));
    assertThat(result.total("TOPN_FILTER_ROWS_DROPPED")).isGreaterThan(ROWS / 2);
  }

  private static void use(String mode, boolean daemonIsPruned) {
    session.run("SET hive.llap.execution.mode=" + mode);
    session.run("SET topn.llap.enabled=" + daemonIsPruned);
  }

  private static List<String> whereVerticesRun(String query) {
    String plan = session.run("EXPLAIN VECTORIZATION " + query).rows().toString();
    return Stream.of(plan.split("\\[ +(Map|Reducer) \\d+ *\\]", -1))
        .skip(1)
        .map(
            vertex ->
                vertex.matches(".*Execution mode: (vectorized, )?llap.*") ? "llap" : "container")
        .collect(toList());
  }
}
