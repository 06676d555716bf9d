package io.hivetopn.qtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Shows that the runner can fail. */
@ExtendWith(SharedHive.class)
class QSuiteTest {
  private static Session session;

  @TempDir Path folder;
  private QSuite suite;

  @BeforeAll
  static void createTable(Session classSession) {
    session = classSession;
    session.run("CREATE TABLE t STORED AS ORC AS SELECT explode(array(1, 2, 3)) AS k");
  }

  @BeforeEach
  void createSuite() throws IOException {
    Files.createDirectory(folder.resolve("queries"));
    suite = new QSuite(folder, folder.resolve("actual"));
  }

  @Test
  void regeneratingRefusesAWrongRow() throws IOException {
    assertRefused(
        "SELECT k FROM t;", withJarRunning("SELECT k + 1 FROM t"), "1 missing\n  1\n1 extra\n  4");
    assertRefused(
        "SELECT k FROM t;", withJarRunning("SELECT explode(array(1, 2, 3, 3))"), "1 extra\n  3");
    assertRefused("SELECT 'NULL';", withJarRunning("SELECT NULL"), "1 missing\n  \\NULL");
  }

  @Test
  void regeneratingRefusesAWrongOrderUnlessToldOfTies() throws IOException {
    Session reversing = withJarRunning("SELECT k FROM t ORDER BY k DESC");
    assertRefused("-- SORT_QUERY_RESULTS\nSELECT k FROM t ORDER BY k;", reversing, "Wrong order");
    assertThat(regenerate("--! unordered\nSELECT k FROM t ORDER BY k;", reversing))
        .contains("1\n2\n3\n");
  }

  @Test
  void regeneratingRefusesAnUnmetDirective() throws IOException {
    assertRefused("--! row 2\nSELECT 1;", session, "Wrong rows");
    assertRefused("--! no rows\nSELECT 1;", session, "Wrong rows");
    assertRefused("--! oracle SELECT 2;\nSELECT 1;", session, "Wrong rows");
    assertRefused("--! fails\nSELECT 1;", session, "the statement ran");
    assertRefused("--! fails Table not found\nSELECT nothing FROM t;", session, "but got");
    assertRefused("SELECT nothing FROM t;", session, "Invalid table alias");
    assertRefused("--! pruned\nSELECT 1;", counting(5, 5), "Not pruned");
    assertRefused("--! not pruned\nSELECT 1;", counting(5, 5), "Must not be pruned");
    String ranked = "SELECT rank() OVER (ORDER BY k) FROM t;";
    assertRefused("--! not pruned\n" + ranked, session, "has a reason");
    assertRefused("--! not pruned: ntile\n" + ranked, session, "does not give the reason");
    assertRefused("--! says keeps\n" + ranked, session, "does not say 'keeps'");
    assertRefused("--! never says not pruned\n" + ranked, session, "says 'not pruned'");
    assertRefused("--! stock is wrong\nSELECT 1;", session, "right after all");
  }

  @Test
  void lostPruningShowsAsADifference() throws IOException {
    assertThat(regenerate("--! pruned\nSELECT 1;", counting(5, 2)))
        .contains("ROWS_SEEN=10, ROWS_SENT=4");
    suite.verify("a.q", counting(5, 2));
    assertThatThrownBy(() -> suite.verify("a.q", counting(5, 3)))
        .hasMessageContainingAll("Line 3", "ROWS_SENT=4", "ROWS_SENT=6");
    assertThat(folder.resolve("actual/a.q.out")).exists();
  }

  @Test
  void aMistypedFileNameIsAnError() {
    assertThatThrownBy(() -> suite.select("b.q")).hasMessageContaining("There is no b.q");
  }

  private void assertRefused(String text, Session on, String message) throws IOException {
    assertThatThrownBy(() -> regenerate(text, on))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(message);
    assertThat(folder.resolve("results/a.q.out")).doesNotExist();
  }

  private String regenerate(String text, Session on) throws IOException {
    Files.write(folder.resolve("queries/a.q"), text.getBytes(UTF_8));
    suite.regenerate("a.q", on);
    return new String(Files.readAllBytes(folder.resolve("results/a.q.out")), UTF_8);
  }

  /** Stands for a faulty jar. */
  private static Session withJarRunning(String wrongQuery) {
    return sessionOf((sql, mode) -> session.run(mode == Mode.JAR ? wrongQuery : sql, mode));
  }

  /** Stands for a jar with these counters in each of two vertices. */
  private static Session counting(long seen, long sent) {
    Map<String, Long> counters = new HashMap<>();
    for (String vertex : new String[] {"Map_1", "Reducer_2"}) {
      counters.put("TOPN_ROWS_SEEN_" + vertex, seen);
      counters.put("TOPN_ROWS_SENT_" + vertex, sent);
    }
    return sessionOf(
        (sql, mode) -> {
          Result real = session.run(sql, mode);
          return new Result(
              real.columns(),
              real.rows(),
              real.elapsed(),
              mode == Mode.JAR ? counters : Collections.emptyMap());
        });
  }

  private static Session sessionOf(BiFunction<String, Mode, Result> run) {
    return new Session() {
      @Override
      public Result run(String sql, Mode mode) {
        return run.apply(sql, mode);
      }

      @Override
      public void close() {}
    };
  }
}
