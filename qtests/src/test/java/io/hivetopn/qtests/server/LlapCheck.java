package io.hivetopn.qtests.server;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivetopn.client.JdbcSession;
import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.client.StatementException;
import io.hivetopn.qtests.GatedFormat;
import io.hivetopn.qtests.Sales;
import io.hivetopn.sandbox.LlapDaemonProcess;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.FileTime;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** HiveServer2 with an LLAP daemon. It needs the network of {@code bin/test-on llap}. */
@Timeout(600)
@TestMethodOrder(OrderAnnotation.class)
class LlapCheck {
  private static final String MAX_OF_STRUCT = "SELECT max(struct(price, id)).col1 FROM sales";
  private static final String FIRST_PASS =
      "SELECT shop, count(*) n FROM sales WHERE shop = 1 OR id < 50 GROUP BY shop ORDER BY n DESC LIMIT 1";

  private static @Nullable LlapDaemonProcess daemon;
  private static Server server;
  private static JdbcSession session;

  @BeforeAll
  static void start() throws Exception {
    restartDaemonWith(singletonList(Server.JAR));
    server =
        new Server(
            "on-llap/server",
            emptyList(),
            LlapDaemonProcess.SITE_SETTINGS.entrySet().stream()
                .map(Object::toString)
                .toArray(String[]::new));
    session = connect();
    Sales.create(session);
  }

  private static void restartDaemonWith(List<Path> jars) throws IOException {
    if (daemon != null) {
      daemon.close();
    }
    daemon = new LlapDaemonProcess(Paths.get("target", "on-llap", "daemon"), jars, emptyList());
  }

  private static JdbcSession connect() {
    JdbcSession connected = server.connect();
    connected.run("ADD JAR " + Server.JAR);
    connected.run("SET " + Mode.HOOKS_SETTING + "=" + Mode.HOOK);
    connected.run("SET hive.stats.column.autogather=false");
    connected.run("SET hive.merge.tezfiles=false");
    connected.run("SET topn.first.pass=true");
    return connected;
  }

  @AfterEach
  void unset() {
    session.run("SET topn.llap.enabled=true");
    session.run("SET topn.carry.enabled=");
    session.run("SET tez.grouping.split-waves=1.7");
    session.run("SET tez.grouping.min-size=" + (16 << 20));
    session.run("SET tez.grouping.max-size=" + (1 << 30));
    session.run("SET topn.memory.fraction=");
    session.run("SET hive.vectorized.execution.enabled=true");
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
    daemon.close();
  }

  @Test
  void aStoreGetsItsPartOfAnExecutorAndNotOfTheDaemon() {
    // 3 MB of rows, which all tie. The share is 2 MB of an executor, and 7 MB of the daemon.
    session.run(
        "CREATE TABLE notes STORED AS ORC AS SELECT 1 AS k, concat(id, space(1000)) note FROM sales");
    String ties =
        "SELECT count(*), max(length(note)) FROM (SELECT note, rank() OVER (ORDER BY k) r FROM notes) x WHERE r = 1";

    session.run("SET topn.memory.fraction=0.002");
    Result small = session.run(ties);
    session.run("SET topn.memory.fraction=0.007");
    Result large = session.run(ties);

    assertThat(small.rows()).containsExactly(asList("3000", "1004")).isEqualTo(large.rows());
    assertThat(small.total("TOPN_FLUSHES")).isPositive();
    assertThat(large.totals()).containsEntry("TOPN_FLUSHES", 0L);
  }

  /**
   * The task with the best rows has read them, and has not ended, while the other reads its own.
   */
  @Test
  @Timeout(60)
  void tasksThatRunSideBySideShareALimitsCutoff(@TempDir Path folder) throws IOException {
    Path bestAreRead = folder.resolve("best");
    Path othersAreRead = folder.resolve("others");
    List<String> best = numbers(IntStream.range(0, 100_000).map(id -> -id));
    best.addAll(asList(GatedFormat.OPEN + bestAreRead, GatedFormat.AWAIT + othersAreRead));
    // By itself, each of these would beat all before it.
    List<String> others = numbers(IntStream.range(-900_000, -800_000));
    others.add(0, GatedFormat.AWAIT + bestAreRead);
    others.add(GatedFormat.OPEN + othersAreRead);
    GatedFormat.createTable(session, "two (id int)", folder.resolve("two"), asList(best, others));
    session.run("SET tez.grouping.min-size=1");
    session.run("SET tez.grouping.max-size=1");
    session.run("SET hive.vectorized.execution.enabled=false");
    String query = "SELECT id FROM two GROUP BY id ORDER BY id DESC LIMIT 2";

    Result shared = session.run(query);
    session.run("SET topn.carry.enabled=false");
    Result apart = session.run(query);

    assertThat(shared.rows()).containsExactly(asList("0"), asList("-1")).isEqualTo(apart.rows());
    assertThat(shared.total("GROUPED_INPUT_SPLITS")).isEqualTo(2);
    assertThat(shared.total("TOPN_FILTER_ROWS_AGGREGATED"))
        .isLessThan(apart.total("TOPN_FILTER_ROWS_AGGREGATED") / 2);
  }

  private static List<String> numbers(IntStream ids) {
    return ids.mapToObj(Integer::toString).collect(toCollection(ArrayList::new));
  }

  /**
   * There are more files than executors, so some task starts after another has ended. Each file has
   * the best row of one shop, so that task gains whichever the other was.
   */
  @Test
  void aWindowsCutoffsGoToTheNextTasks() {
    session.run("CREATE TABLE waves (id int, shop int)");
    for (int file = 0; file < Sales.SHOPS; file++) {
      session.run(
          "INSERT INTO waves SELECT if(shop = " + file + ", id, id + 10000), shop FROM sales");
    }
    session.run("SET tez.grouping.split-waves=100");

    Result result =
        session.run(
            "SELECT sum(id) FROM (SELECT id, rank() OVER (PARTITION BY shop ORDER BY id) r FROM waves) x WHERE r = 1");

    assertThat(result.rows()).containsExactly(asList("10"));
    assertThat(result.total("GROUPED_INPUT_SPLITS")).isEqualTo(Sales.SHOPS);
    assertThat(result.total("TOPN_ROWS_SENT")).isLessThan(Sales.SHOPS * Sales.SHOPS);
  }

  /** Four files, each of three or more stripes or row groups of up to 1,024 ascending ids. */
  @ParameterizedTest
  @ValueSource(strings = {"ORC", "PARQUET"})
  void onlyTheBestEndOfEachFileIsReadAndTheyShareATask(String format) {
    String table = "ascending_" + format;
    session.run(
        ("CREATE TABLE " + table + " (id int) STORED AS " + format)
            + " TBLPROPERTIES ('orc.stripe.row.count' = '1000', 'orc.rows.between.memory.checks' = '1000')");
    session.run("SET parquet.block.size=3000");
    for (int file = 0; file < 4; file++) {
      session.run("INSERT INTO " + table + " SELECT id FROM sales");
    }
    // One task, unless Tez takes the splits for huge.
    session.run("SET tez.grouping.split-waves=0.1");

    Result last = session.run("SELECT id FROM " + table + " ORDER BY id DESC LIMIT 5");
    Result first = session.run("SELECT id FROM " + table + " ORDER BY id LIMIT 5");

    assertThat(last.rows())
        .flatMap(row -> row)
        .containsExactly("2999", "2999", "2999", "2999", "2998");
    assertThat(first.rows()).flatMap(row -> row).containsExactly("0", "0", "0", "0", "1");
    for (Result result : asList(last, first)) {
      assertThat(result.total("RECORDS_IN")).isLessThanOrEqualTo(4 * 1024);
      assertThat(result.total("GROUPED_INPUT_SPLITS")).isEqualTo(1);
    }
  }

  @Test
  void orcIsReadFromTheCache() {
    String query = "SELECT id FROM sales ORDER BY id DESC LIMIT 1";
    session.run(query);

    Result again = session.run(query);

    assertThat(again.rows()).containsExactly(asList("2999"));
    assertThat(again.total("TOPN_ROWS_EXCLUDED")).isPositive();
    assertThat(again.total("CACHE_HIT_BYTES")).isPositive();
    assertThat(again.total("CACHE_MISS_BYTES")).isZero();
  }

  /** Hive has no counter for this, so the file's first page is spoilt behind its back. */
  @Test
  void parquetIsReadFromTheCache(@TempDir Path folder) throws IOException {
    session.run(
        "CREATE TABLE ids STORED AS PARQUET LOCATION '" + folder + "' AS SELECT id FROM sales");
    String query = "SELECT id FROM ids ORDER BY id DESC LIMIT 1";
    assertThat(session.run("EXPLAIN " + query).rows().toString()).contains("hive-topn skip: files");
    session.run(query);
    Path file = folder.resolve("000000_0");
    FileTime written = Files.getLastModifiedTime(file);
    try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "rw")) {
      bytes.seek("PAR1".length());
      bytes.write(new byte[100]);
    }
    Files.setLastModifiedTime(file, written);

    assertThat(session.run(query).rows()).containsExactly(asList("2999"));
  }

  @Test
  void queriesAtOnceAndACancelledOneLeaveNothingBehind() throws Exception {
    // The daemon drops what earlier queries held some time after they end.
    await(() -> stateInDaemon().isEmpty());
    ExecutorService threads = Executors.newCachedThreadPool();
    try (JdbcSession cancelling = connect();
        Statement endless = cancelling.connection().createStatement()) {
      Future<?> cancelled =
          threads.submit(
              () ->
                  endless.execute(
                      "SELECT * FROM (SELECT a.id, row_number() OVER (PARTITION BY b.id ORDER BY a.price + c.id + d.id) r"
                          + " FROM sales a, sales b, sales c, sales d) x WHERE r <= 3"));
      await(() -> stateInDaemon().contains("io.hivetopn.store.TopNStore"));

      List<Future<?>> others = new ArrayList<>();
      for (int i = 0; i < 3; i++) {
        others.add(threads.submit(LlapCheck::runOneOfEachKind));
      }
      for (Future<?> other : others) {
        other.get();
      }
      assertThat(cancelled).isNotDone();
      endless.cancel();
      assertThatThrownBy(cancelled::get).hasMessageContaining("cancelled");
    } finally {
      threads.shutdown();
    }

    await(() -> stateInDaemon().isEmpty());
  }

  private static void runOneOfEachKind() {
    try (Session own = connect()) {
      for (int round = 0; round < 3; round++) {
        Result window = own.run(Sales.BEST_OF_EACH_SHOP);
        Sales.assertRight(window);
        assertThat(window.total("TOPN_ROWS_SENT")).isEqualTo(Sales.SHOPS * Sales.K);
        Sales.assertFirstGroups(own.run(Sales.FIRST_GROUPS));
        assertThat(own.run(MAX_OF_STRUCT).rows()).containsExactly(asList("3000"));
        Result commonest = own.run(FIRST_PASS);
        assertThat(commonest.rows()).containsExactly(asList("1", "600"));
        assertThat(commonest.total("TOPN_FILTER_ROWS_DROPPED")).isPositive();
      }
    }
  }

  /** The classes with live objects, of those that hold a query's rows, keys or plan. */
  private static List<String> stateInDaemon() throws IOException {
    return Heap.liveObjects(daemon.pid()).elementSet().stream()
        .filter(
            name ->
                name.matches(
                    "io\\.hivetopn\\.(shell\\.\\w+|.*\\.(TopNStore|Groups|Arena|Cutoff|\\w+Cutoffs|\\w+Sketch|Candidates|\\w+Filter|BestRows))"))
        .collect(toList());
  }

  /** If it never comes true, the test's timeout fails it. */
  private static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(500);
    }
  }

  @Test
  @Order(Order.DEFAULT + 1)
  void aDaemonWithoutTheJarFailsWithTheRemedy() throws IOException {
    restartDaemonWith(emptyList());

    for (String query :
        asList(
            Sales.BEST_OF_EACH_SHOP,
            Sales.FIRST_GROUPS,
            MAX_OF_STRUCT,
            FIRST_PASS,
            "SELECT id FROM sales ORDER BY id LIMIT 3")) {
      assertThatThrownBy(() -> session.run(query))
          .isInstanceOf(StatementException.class)
          .hasMessageContaining(
              "ThisDaemonLacksThisBuildOfHiveTopn_InstallItThereOrSet_topn_llap_enabled_false");
    }
    assertTheRemedyWorks();
  }

  @Test
  @Order(Order.DEFAULT + 1)
  void aDaemonWithAnotherBuildFailsWithTheRemedy(@TempDir Path folder) throws IOException {
    restartDaemonWith(singletonList(OtherBuild.of(Server.JAR, folder)));

    assertThatThrownBy(() -> session.run(Sales.BEST_OF_EACH_SHOP))
        .hasMessageContaining(
            "ThisDaemonLacksThisBuildOfHiveTopn_InstallItThereOrSet_topn_llap_enabled_false");
    assertTheRemedyWorks();
  }

  private static void assertTheRemedyWorks() {
    session.run("SET topn.llap.enabled=false");
    Sales.assertRightAndStock(session.run(Sales.BEST_OF_EACH_SHOP));
    assertThat(session.run(MAX_OF_STRUCT).rows()).containsExactly(asList("3000"));
  }
}
