package io.hivetopn.qtests.server;

import static io.hivetopn.qtests.Sales.BEST_OF_EACH_SHOP;
import static io.hivetopn.qtests.Sales.assertRightAndPruned;
import static io.hivetopn.qtests.Sales.assertRightAndStock;
import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Multiset;
import io.hivetopn.client.JdbcSession;
import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.qtests.GatedFormat;
import io.hivetopn.qtests.Sales;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.hive.ql.exec.UDFClassLoader;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hive.jdbc.HiveStatement;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The user's way: a server that knows nothing of the jar, and connections that add it. */
@Timeout(300)
@Tag("long")
class AddedJarTest {
  public static final class SitesOwnHook extends AbstractSemanticAnalyzerHook {}

  private static final String ALL_READ = "all-read";
  private static final String GO_ON = "go-on";
  private static final int CONNECTIONS = 50;
  private static final String LOADER = UDFClassLoader.class.getName();

  /** Hive's threads and pools hold on to what their latest queries used. */
  private static final int LAST_FEW = 5;

  private static Server server;

  @BeforeAll
  static void start() throws Exception {
    server = new Server("added-jar", Collections.emptyList());
    try (Session session = server.connect()) {
      Sales.create(session);
    }
  }

  @AfterAll
  static void stop() throws InterruptedException {
    server.close();
  }

  private static JdbcSession connectWithJar() {
    JdbcSession session = server.connect();
    session.run("ADD JAR " + Server.JAR);
    session.run("SET " + Mode.HOOKS_SETTING + "=" + Mode.HOOK);
    return session;
  }

  @Test
  void aConnectionPrunesAfterAnotherHasClosed() {
    try (Session first = connectWithJar()) {
      assertRightAndPruned(first.run(BEST_OF_EACH_SHOP));
      Sales.assertFirstGroups(first.run(Sales.FIRST_GROUPS));
    }
    try (Session second = connectWithJar()) {
      assertRightAndPruned(second.run(BEST_OF_EACH_SHOP));
      Sales.assertFirstGroups(second.run(Sales.FIRST_GROUPS));
      second.run("SET hive.vectorized.execution.enabled=false");
      Sales.assertFirstGroups(second.run(Sales.FIRST_GROUPS));
      assertRightAndPruned(second.run(BEST_OF_EACH_SHOP));
    }
  }

  @Test
  void twoBuildsAlternate(@TempDir Path folder) throws IOException {
    Path other = OtherBuild.of(Server.JAR, folder);
    for (Path jar : Arrays.asList(Server.JAR, other, Server.JAR, other)) {
      try (Session session = server.connect()) {
        session.run("ADD JAR " + jar);
        session.run("SET " + Mode.HOOKS_SETTING + "=" + Mode.HOOK);
        assertRightAndPruned(session.run(BEST_OF_EACH_SHOP));
        Sales.assertFirstGroups(session.run(Sales.FIRST_GROUPS));
      }
    }
  }

  @Test
  void aConnectionWithoutTheJarIsUntouched() {
    try (Session with = connectWithJar();
        Session without = server.connect()) {
      assertRightAndPruned(with.run(BEST_OF_EACH_SHOP));
      without.run("SET topn.enabled=nobody reads this");
      assertRightAndStock(without.run(BEST_OF_EACH_SHOP));
    }
  }

  /** One query waits with its sink open, while the other runs from start to end. */
  @Test
  void twoAtOnceKeepTheirOwnSettings(@TempDir Path folder) throws IOException {
    try (Session roomy = connectWithJar();
        Session cramped = connectWithJar()) {
      String query = pausingQuery(cramped, "paused", "id, shop, price", folder);
      cramped.run("SET topn.memory.max.size=1");
      CompletableFuture<Result> paused = CompletableFuture.supplyAsync(() -> cramped.run(query));
      GatedFormat.await(folder.resolve(ALL_READ));
      try {
        assertRightAndPruned(roomy.run(BEST_OF_EACH_SHOP));
      } finally {
        Files.createFile(folder.resolve(GO_ON));
      }

      Sales.assertRight(paused.join());
      assertThat(paused.join().total("TOPN_ROWS_SENT")).isEqualTo(Sales.ROWS);
    }
  }

  @Test
  void aCancelledQueryLeavesNothingBehind(@TempDir Path folder) throws Exception {
    try (JdbcSession session = connectWithJar();
        Statement statement = session.connection().createStatement()) {
      // All its rows are better than the right ones.
      String query = pausingQuery(session, "better", "-1, shop, 5000 + price", folder);
      ((HiveStatement) statement).executeAsync(query);
      GatedFormat.await(folder.resolve(ALL_READ));
      // The request returns only when the task has ended.
      FutureTask<Void> cancelling =
          new FutureTask<>(
              () -> {
                statement.cancel();
                return null;
              });
      new Thread(cancelling).start();
      while (server.log().stream().noneMatch(line -> line.contains("Shutting down task"))) {
        Thread.sleep(50);
      }
      Files.createFile(folder.resolve(GO_ON));
      cancelling.get();

      assertThatThrownBy(statement::getUpdateCount).hasMessageContaining("cancelled");
      assertRightAndPruned(session.run(BEST_OF_EACH_SHOP));
    }
  }

  /**
   * The usual query on a copy of the table. Its task opens one gate and awaits another, when its
   * sink has seen every row. It cannot pause sooner: in local mode, all tasks of the name "Map 1"
   * share Hive's note of the file that they are reading.
   */
  private static String pausingQuery(Session session, String table, String columns, Path folder)
      throws IOException {
    session.run("SET hive.vectorized.execution.enabled=false");
    List<String> lines = new ArrayList<>();
    session
        .run("SELECT " + columns + " FROM sales")
        .rows()
        .forEach(row -> lines.add(String.join(",", row)));
    lines.addAll(
        asList(
            GatedFormat.OPEN + folder.resolve(ALL_READ),
            GatedFormat.AWAIT + folder.resolve(GO_ON)));
    GatedFormat.createTable(
        session,
        table + " (id int, shop int, price int)",
        folder.resolve("table"),
        singletonList(lines));
    return Sales.bestOfEachShop(table);
  }

  @Test
  void theHookIsAppendedToASitesOwnAndUnsetBeforeTheJarIsDeleted() {
    String sitesOwn = "SET " + Mode.HOOKS_SETTING + "=" + SitesOwnHook.class.getName();
    try (Session session = connectWithJar()) {
      session.run(sitesOwn);
      session.run(
          "SET hive.semantic.analyzer.hook="
              + "${hiveconf:hive.semantic.analyzer.hook},io.hivetopn.TopNHook");
      assertRightAndPruned(session.run(BEST_OF_EACH_SHOP));
      session.run(sitesOwn);
      session.run("DELETE JAR " + Server.JAR);
      assertRightAndStock(session.run(BEST_OF_EACH_SHOP));
    }
  }

  @Test
  void compareAddsTheJarOrAsksForIt() {
    String job = "INSERT OVERWRITE TABLE sales " + BEST_OF_EACH_SHOP;
    CompareRun without = new CompareRun(server.url(), job);
    assertThat(without.exitCode).isEqualTo(2);
    assertThat(without.notes).contains("Give --jar");

    CompareRun with = new CompareRun(server.url(), job, "--jar=" + Server.JAR, "--explain-only");
    assertThat(with.exitCode).as("%s", with).isZero();
    assertThat(with.report).contains("keeps 3 rows per shop", "Would be pruned: 1");
  }

  /** Each has its own copy of the jar's classes, and may get the sinks of any earlier one. */
  @Test
  @Tag("soak")
  void fiftyConnectionsAllPruneAndLeaveNoMoreThanHiveDoes() throws Exception {
    Multiset<String> before = server.liveObjects();
    for (int i = 0; i < CONNECTIONS; i++) {
      try (Session session = server.connect()) {
        session.run("ADD JAR " + Server.JAR);
        assertRightAndStock(session.run(BEST_OF_EACH_SHOP));
      }
    }
    Multiset<String> afterStock = server.liveObjects();
    for (int i = 0; i < CONNECTIONS; i++) {
      try (Session session = connectWithJar()) {
        assertRightAndPruned(session.run(BEST_OF_EACH_SHOP));
      }
    }
    Multiset<String> afterOurs = server.liveObjects();

    assertThat(afterOurs.count(LOADER) - afterStock.count(LOADER))
        .isLessThanOrEqualTo(afterStock.count(LOADER) - before.count(LOADER) + LAST_FEW);
    assertThat(afterOurs.count("io.hivetopn.store.TiePolicy")).isPositive();
    assertThat(afterOurs.count("io.hivetopn.store.TopNStore")).isLessThanOrEqualTo(LAST_FEW);
    assertThat(afterOurs.count("io.hivetopn.plan.Plan")).isZero();
  }
}
