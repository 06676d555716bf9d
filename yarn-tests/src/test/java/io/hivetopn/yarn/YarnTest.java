package io.hivetopn.yarn;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyMap;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.ImmutableMap;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@TestMethodOrder(OrderAnnotation.class)
class YarnTest {
  private static final int FILES = 4;
  private static final int ROWS = 400_000;
  private static final int SHOPS = 10;
  private static final int K = 3;

  /** Half of the rows tie for the first place, so a small store is always full. */
  private static final String EVEN_IDS =
      "SELECT count(*), count(DISTINCT id), sum(id), max(length(note)) FROM ("
          + "SELECT id, note, rank() OVER (PARTITION BY shop ORDER BY id % 2) r FROM SOURCE"
          + ") x WHERE r = 1";

  private static Cluster cluster;
  private static Session session;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    cluster = new Cluster(emptyMap());
    session = cluster.connect();
    for (int file = 0; file < FILES; file++) {
      List<String> lines =
          IntStream.range(file * ROWS / FILES, (file + 1) * ROWS / FILES)
              .mapToObj(id -> String.format("%d,%d,%0100d", id, id / 2 % SHOPS, id))
              .collect(toList());
      Files.write(folder.resolve(file + ".csv"), lines);
    }
    // Only an application master that has yet to start takes this.
    session.run("SET tez.am.speculation.enabled=" + OlderHive.isAskedFor());
    session.run("SET tez.grouping.min-size=1");
    session.run("SET tez.grouping.max-size=1");
    // Hive 3.1 would cut each text file in two.
    session.run("SET mapreduce.input.fileinputformat.split.minsize=1000000000");
    session.run("SET hive.merge.tezfiles=false");
    session.run("SET hive.stats.column.autogather=false");
    session.run(
        "CREATE EXTERNAL TABLE lines (id int, shop int, note string)"
            + (" ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION 'file://" + folder + "'"));
    session.run("CREATE TABLE sales STORED AS ORC AS SELECT * FROM lines");
    session.run("SET mapreduce.job.reduces=3");
  }

  @AfterEach
  void unset() {
    session.run("SET hive.vectorized.execution.enabled=true");
    session.run("SET topn.memory.fraction=");
    session.run("SET topn.carry.enabled=");
    session.run("SET topn.first.pass=");
  }

  @AfterAll
  static void stop() throws Exception {
    cluster.close();
  }

  @ParameterizedTest(name = "vectorized: {0}")
  @ValueSource(booleans = {true, false})
  void eachTaskOfAReusedContainerSendsItsOwnTopK(boolean vectorized) {
    session.run("SET hive.vectorized.execution.enabled=" + vectorized);
    session.run("SET topn.carry.enabled=false");
    Result result =
        session.run(
            "SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY shop ORDER BY id) r"
                + (" FROM sales) x WHERE r <= " + K));
    List<Integer> earliest =
        IntStream.range(0, ROWS)
            .filter(id -> id < 2 * SHOPS || (id < 4 * SHOPS && id % 2 == 0))
            .boxed()
            .collect(toList());
    assertThat(result.rows())
        .extracting(row -> Integer.valueOf(row.get(0)))
        .containsExactlyInAnyOrderElementsOf(earliest);
    assertThat(result.total("REDUCE_INPUT_RECORDS")).isEqualTo(result.total("TOPN_BLOCKS_SENT"));
    assertThat(result.total("TOPN_ROWS_SENT")).isEqualTo(FILES * SHOPS * K);
    assertThat(result.total("NUM_SUCCEEDED_TASKS")).isEqualTo(FILES + 3);
    // Tez 0.9 has no such counter.
    assertThat(result.total("TOTAL_CONTAINER_REUSE_COUNT") > 0).isEqualTo(!OlderHive.isAskedFor());
    assertThat(result.total("TOPN_SCAN_ROWS_SKIPPED") > 0)
        .isEqualTo(vectorized && !OlderHive.isAskedFor());
  }

  /** Each key has a row in two files, so no task can drop any. Tez then merges reducers. */
  @ParameterizedTest(name = "vectorized: {0}")
  @ValueSource(booleans = {true, false})
  void blocksCrossContainers(boolean vectorized) {
    ImmutableMap<String, String> settings =
        ImmutableMap.of(
            "tez.runtime.compress",
            "true",
            "hive.tez.auto.reducer.parallelism",
            "true",
            "hive.exec.reducers.bytes.per.reducer",
            "20000000",
            "mapreduce.job.reduces",
            "-1");
    settings.forEach((name, value) -> session.run("SET " + name + "=" + value));
    session.run("SET hive.vectorized.execution.enabled=" + vectorized);
    session.run("SET topn.carry.enabled=false");
    long half = ROWS / 2;

    Result result =
        session.run(
            "SELECT count(*), sum(id), sum(cast(note AS bigint)) FROM (SELECT id, note, row_number()"
                + (" OVER (PARTITION BY id % "
                    + half
                    + " ORDER BY id) r FROM sales) x WHERE r = 1"));
    session.run("RESET hive.tez.auto.reducer.parallelism hive.exec.reducers.bytes.per.reducer");

    session.run("SET mapreduce.job.reduces=3");

    long sum = half * (half - 1) / 2;
    assertThat(result.rows().get(0)).extracting(Long::valueOf).containsExactly(half, sum, sum);
    assertThat(result.total("TOPN_ROWS_SENT")).isEqualTo(ROWS);
    assertThat(result.total("TOPN_BLOCKS_SENT")).isBetween(1L, ROWS / 10L);
    assertThat(result.shuffledBytes()).isGreaterThan(2 * result.total("OUTPUT_BYTES_PHYSICAL"));
  }

  /** Each file has a quarter of every group's rows. */
  @ParameterizedTest(name = "vectorized: {0}")
  @ValueSource(booleans = {true, false})
  void filtersLeaveWholeGroupsToOneReducer(boolean vectorized) {
    session.run("SET hive.vectorized.execution.enabled=" + vectorized);

    Result result =
        session.run(
            "SELECT shop, count(*) FROM sales GROUP BY shop, id % 20000 ORDER BY shop LIMIT " + K);

    assertThat(result.rows()).hasSize(K).containsOnly(asList("0", String.valueOf(ROWS / 20_000)));
    assertThat(result.total("TOPN_FILTER_ROWS_DROPPED") + result.total("TOPN_SCAN_ROWS_SKIPPED"))
        .isGreaterThan(ROWS * 9 / 10);
    assertThat(result.total("NUM_SUCCEEDED_TASKS")).isEqualTo(FILES + 2);
  }

  /**
   * The sketches and the candidates cross containers, and both passes get their splits in another.
   */
  @ParameterizedTest(name = "vectorized: {0}")
  @ValueSource(booleans = {true, false})
  void aFirstPassFindsTheCommonestKey(boolean vectorized) {
    session.run("SET hive.vectorized.execution.enabled=" + vectorized);
    session.run("SET topn.first.pass=true");

    Result result =
        session.run(
            "SELECT k, count(*) n, max(struct(id, shop)) FROM (SELECT if(id % 10 = 0, 0, id) k, id, shop FROM sales) x"
                + " GROUP BY k ORDER BY n DESC LIMIT 1");

    assertThat(result.rows()).containsExactly(asList("0", "40000", "{\"col1\":399990,\"col2\":5}"));
    assertThat(result.total("TOPN_FIRST_PASS_ROWS")).isEqualTo(ROWS);
    assertThat(result.total("REDUCE_INPUT_RECORDS")).isLessThan(100);
  }

  @Test
  void aTaskOfEachPassIsRetried(@TempDir Path folder) {
    session.run("SET topn.first.pass=true");
    session.run("SET fs.failing.impl=" + FailingFileSystem.class.getName());
    session.run(
        "CREATE TABLE keys STORED AS PARQUET LOCATION 'file://"
            + folder
            + "' AS SELECT if(id % 10 = 0, 0, id) k FROM sales");
    session.run(
        "CREATE EXTERNAL TABLE failing (k int) STORED AS PARQUET LOCATION 'failing://"
            + folder
            + "'");

    Result result =
        session.run("SELECT k, count(*) n FROM failing GROUP BY k ORDER BY n DESC LIMIT 1");

    assertThat(result.rows()).containsExactly(asList("0", "40000"));
    assertThat(result.total("NUM_FAILED_TASKS")).isEqualTo(2);
    assertThat(result.total("TOPN_FILTER_ROWS_DROPPED")).isGreaterThan(ROWS / 2);
  }

  /** Each file has the best rows of some shops, so any task beats any other somewhere. */
  @Test
  void aReusedContainerCarriesCutoffsToItsNextTask() {
    int rowsPerFile = ROWS / FILES;
    Result result =
        session.run(
            String.format(
                "SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY shop"
                    + " ORDER BY (id DIV %d - shop + %d) %% %d, id) r FROM sales) x WHERE r = 1",
                rowsPerFile, FILES * SHOPS, FILES));
    assertThat(result.rows())
        .extracting(row -> Integer.valueOf(row.get(0)))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, SHOPS)
                .mapToObj(shop -> shop % FILES * rowsPerFile + 2 * shop)
                .collect(toList()));
    assertThat(result.total("TOPN_ROWS_SENT")).isLessThan(FILES * SHOPS);
  }

  @Test
  void anAttemptThatFailsAfterSendingRowsIsRetried(@TempDir Path folder) {
    session.run("SET topn.memory.fraction=0.002");
    session.run("CREATE TEMPORARY FUNCTION fail_once AS '" + FailOnce.class.getName() + "'");
    String failing =
        String.format(
            "(SELECT fail_once(id, %d, '%s') id, shop, note FROM sales) s",
            ROWS - 1, folder.resolve("failed"));
    Result result = session.run(EVEN_IDS.replace("SOURCE", failing));
    assertEvenIds(result);
    assertThat(result.total("NUM_FAILED_TASKS")).isEqualTo(1);
    assertThat(result.total("TOPN_FLUSHES")).isGreaterThan(FILES);
  }

  @Test
  void anAttemptThatStallsAfterSendingRowsIsOvertaken(@TempDir Path folder) {
    assumeTrue(OlderHive.isAskedFor(), "Hive 4 refuses to speculate on Tez");
    session.run("SET topn.memory.fraction=0.002");

    session.run("CREATE TEMPORARY FUNCTION stall_once AS '" + StallOnce.class.getName() + "'");
    // Tez would not speculate on a task that has read nearly all its rows.
    String stalling =
        String.format(
            "(SELECT stall_once(id, %d, '%s') id, shop, note FROM sales) s",
            ROWS - ROWS / FILES * 3 / 4, folder.resolve("stalled"));
    Result result = session.run(EVEN_IDS.replace("SOURCE", stalling));

    assertEvenIds(result);
    assertThat(result.total("NUM_KILLED_TASKS")).isPositive();
  }

  /** The splits are chosen in the application master, and read in other processes. */
  @ParameterizedTest
  @ValueSource(strings = {"ORC", "PARQUET"})
  void aRetriedTaskSkipsWhatItsFirstAttemptDid(String format, @TempDir Path folder) {
    session.run("CREATE TABLE log_" + format + " STORED AS " + format + " AS SELECT * FROM lines");
    session.run("CREATE TEMPORARY FUNCTION fail_once AS '" + FailOnce.class.getName() + "'");
    // The optimizer would call the function only after the limit.
    session.run("SET hive.cbo.enable=false");
    Result result =
        session.run(
            String.format(
                "SELECT id, fail_once(id, %d, '%s') FROM log_%s ORDER BY id DESC LIMIT 2",
                ROWS - 1, folder.resolve("failed"), format));
    session.run("RESET hive.cbo.enable");

    assertThat(result.rows())
        .extracting(row -> Integer.valueOf(row.get(0)))
        .containsExactly(ROWS - 1, ROWS - 2);
    assertThat(result.total("NUM_FAILED_TASKS")).isEqualTo(1);
    assertThat(result.total("TOPN_SCAN_FILES_SKIPPED")).isEqualTo(FILES - 1);
    // The Parquet of Hive 3.1 has no index of its pages.
    assertThat(result.total("TOPN_SCAN_ZONES_SKIPPED") > 0)
        .isEqualTo(format.equals("ORC") || !OlderHive.isAskedFor());
  }

  /** Last, because it leaves the containers large. */
  @Test
  @Order(Order.DEFAULT + 1)
  void theBudgetFollowsTheContainersSize() {
    long small = flushesIn(768);
    // Tez would reuse the small containers, unless their command line differs.
    session.run("SET hive.tez.java.opts=${hiveconf:hive.tez.java.opts} -Dlarge");
    long large = flushesIn(1536);
    assertThat(large).isPositive();
    assertThat((double) small / large).isBetween(1.5, 3.0);
  }

  private static long flushesIn(int megabytes) {
    session.run("SET hive.tez.container.size=" + megabytes);
    session.run("SET topn.memory.fraction=0.001");
    Result result = session.run(EVEN_IDS.replace("SOURCE", "sales"));
    assertEvenIds(result);
    return result.total("TOPN_FLUSHES");
  }

  private static void assertEvenIds(Result result) {
    long half = ROWS / 2;
    assertThat(result.rows().get(0))
        .extracting(Long::valueOf)
        .containsExactly(half, half, half * (half - 1), 100L);
    assertThat(result.total("TOPN_ROWS_SENT")).isEqualTo(half);
    assertThat(result.total("TOPN_BLOCKS_SENT")).isPositive();
  }
}
