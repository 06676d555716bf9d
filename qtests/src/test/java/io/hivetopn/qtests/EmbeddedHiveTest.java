package io.hivetopn.qtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.client.StatementException;
import io.hivetopn.sandbox.EmbeddedHive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The engine that all other tests trust. It is tested here, where a Hive runs anyway. */
@ExtendWith(SharedHive.class)
class EmbeddedHiveTest {
  private static final String THREE_ROWS =
      "CREATE TABLE t STORED AS ORC AS SELECT explode(array(1, 2, 3)) AS k";

  @Test
  void theJarIsNotOnTheClassPath() {
    assertThatThrownBy(() -> Class.forName(Mode.HOOK)).isInstanceOf(ClassNotFoundException.class);
  }

  @Test
  void givesValuesAsText(Session session) {
    Result result =
        session.run(
            "SELECT 'NULL' a, CAST(NULL AS int) b, 'x\\ty' c, unhex('ff00') d, array(1, 2) e");
    assertThat(result.columns()).containsExactly("a", "b", "c", "d", "e");
    assertThat(result.rows()).containsExactly(asList("NULL", null, "x\ty", "ff00", "[1,2]"));
  }

  @Test
  void aModeLastsOneStatementAndRespectsTheSessionsSettings(Session session) {
    assertThat(session.run(THREE_ROWS).columns()).isEmpty();
    String query = "SELECT k FROM t ORDER BY k LIMIT 1";
    Result unpruned = session.run(query, Mode.UNPRUNED);
    assertThat(unpruned.shuffledRows()).isEqualTo(3);
    assertThat(unpruned.shuffledBytes()).isPositive();
    assertThat(session.run(query, Mode.STOCK).shuffledRows()).isEqualTo(1);

    assertThat(plan(session, query)).contains("Top N Key");
    session.run("SET hive.optimize.topnkey=false");
    assertThat(plan(session, query)).doesNotContain("Top N Key");
    assertThat(session.run("SET " + Mode.HOOKS_SETTING).rows())
        .containsExactly(singletonList(Mode.HOOKS_SETTING + "=" + Mode.HOOK));
  }

  private static String plan(Session session, String query) {
    return session.run("EXPLAIN " + query, Mode.STOCK).rows().toString();
  }

  @Test
  void aFailedTaskGivesItsRootCauseAndSpoilsNothing(Session session) {
    session.run(THREE_ROWS);
    assertThatThrownBy(() -> session.run("SELECT format_number(k, -k) s FROM t ORDER BY s"))
        .isInstanceOf(StatementException.class)
        .hasMessageContainingAll(
            "Vertex Map 1 failed", "FORMAT_NUMBER must be", "format_number(k, -k)")
        .hasMessageNotContaining("\tat ");
    assertThat(session.run("SELECT k FROM t ORDER BY k").rows()).hasSize(3);
  }

  @Test
  void aFailedCommandGivesHivesMessage(Session session) {
    assertThatThrownBy(() -> session.run("SET hive.no.such=1"))
        .hasMessageContaining("hive.no.such does not exist");
    assertThatThrownBy(() -> session.run("ADD JAR missing.jar"))
        .hasMessageContaining("missing.jar does not exist");
  }

  @Test
  void tasksSeeAJarThatOnlyTheirSessionHasAdded(
      Session session, EmbeddedHive hive, @TempDir Path folder) throws IOException {
    // After a query, so that Tez's session is older than the jar.
    session.run(THREE_ROWS);
    session.run("ADD JAR " + jarOfDoubler(folder));
    session.run("CREATE TEMPORARY FUNCTION twice AS 'Doubler'");
    assertThat(session.run("SELECT sum(twice(k)) FROM t").rows())
        .containsExactly(singletonList("12"));

    try (Session other = hive.connectWithoutJar()) {
      assertThatThrownBy(() -> other.run("CREATE TEMPORARY FUNCTION twice AS 'Doubler'"))
          .hasMessageContaining("Doubler");
    }
  }

  private static Path jarOfDoubler(Path folder) throws IOException {
    String code =
        "@SuppressWarnings(\"deprecation\") public class Doubler extends org.apache.hadoop.hive.ql.exec.UDF { public int evaluate(int k) { return 2 * k; } }";
    Path source = Files.write(folder.resolve("Doubler.java"), code.getBytes(UTF_8));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
    Path jar = folder.resolve("doubler.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("Doubler.class"));
      Files.copy(folder.resolve("Doubler.class"), out);
    }
    return jar;
  }

  @Test
  void resetKeepsWhatMakesHiveLocal(Session session) {
    session.run(THREE_ROWS);
    session.run("SET hive.execution.engine=mr");
    assertThat(session.run("SELECT max(k + 1) FROM t").rows()).containsExactly(singletonList("4"));
    session.run("RESET");
    assertThat(session.run("SELECT k FROM t ORDER BY k").shuffledRows()).isEqualTo(3);
  }
}
