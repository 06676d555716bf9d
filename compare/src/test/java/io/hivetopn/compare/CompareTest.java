package io.hivetopn.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is sent to a server, and made of its answers. CompareCheck has the real ones. */
class CompareTest {
  private static final String QUERY = "SELECT a FROM t ORDER BY a LIMIT 3";

  private FakeServer server;

  @BeforeEach
  void start() throws IOException {
    server = new FakeServer();
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void theCostsAreThoseOfTheQueryAsWrittenWhoseRowsStayOnTheServer() {
    server.log =
        sql ->
            asList(
                "   RECORDS_IN_Map_1: 9",
                "   TOPN_ROWS_SEEN_Map_1: 9",
                "   RECORDS_OUT_INTERMEDIATE_Map_1: " + (sql.equals(QUERY) ? 5 : 77));
    assertThat(compare(0, "INSERT INTO u " + QUERY))
        .containsPattern("shuffled rows +5 +5 ")
        .contains("Same answer: 3 rows.");
    assertThat(server.requests).doesNotContain("FETCH").noneMatch(sql -> sql.contains("INSERT"));
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0, 1, it read no rows",
    "9, 0, 1, no row reached its Top-N",
    "9, 9, 0, its answer is empty"
  })
  void agreeingAboutNoRowsIsNoComparison(int read, int seen, String answer, String reason) {
    server.log = sql -> asList("   RECORDS_IN_Map_1: " + read, "   TOPN_ROWS_SEEN_Map_1: " + seen);
    server.rowsOfAnswer = answer;
    assertThat(compare(3, QUERY)).contains("Not compared: " + reason).doesNotContain("Same answer");
  }

  @Test
  void aServerWithoutALogOnlyLacksTheCounters() {
    server.log = sql -> null;
    assertThat(compare(0, QUERY)).contains("has no counters", "Same answer: 3 rows.");
  }

  @Test
  void settingsAndVariablesOpenTheSession() {
    compare(0, QUERY, "--hiveconf", "tez.queue.name=a;b=c", "--hivevar=day=1");
    assertThat(server.sessionSettings)
        .containsEntry("set:hiveconf:tez.queue.name", "a;b=c")
        .containsEntry("set:hivevar:day", "1");
  }

  @Test
  void aSettingAfterABlockCommentIsSent() {
    compare(0, "/* Ann's job */ SET a=1;\n" + QUERY);
    assertThat(server.requests).startsWith("SET a=1");
  }

  @Test
  void aPasswordArrivesAsItIsWritten(@TempDir Path folder) throws IOException {
    Path file = Files.write(folder.resolve("password"), "\uFEFFpäß 密码 \r\n".getBytes(UTF_8));
    compare(0, QUERY, "--user=ann", "--password-file=" + file);
    assertThat(server.login).isEqualTo("ann:päß 密码 ");
  }

  @Test
  void saysWhatToAskAnAdministratorFor() {
    String settings = "add topn\\..*";
    String jar = "install the jar for the whole server";
    server.refusedPrefix = "SET topn.";
    assertThat(compare(2, QUERY)).contains("Ranger", settings).doesNotContain(jar);

    server.hooks = "";
    server.refusedPrefix = "SET hive.semantic.analyzer.hook=";
    assertThat(compare(2, QUERY, "--jar=/a.jar")).contains("Ranger", jar, settings);
    assertThat(compare(3, "SET hive.semantic.analyzer.hook=io.hivetopn.TopNHook;" + QUERY))
        .contains("Ranger", jar, settings);
  }

  private String compare(int exitCode, String script, String... options) {
    StringWriter said = new StringWriter();
    PrintWriter both = new PrintWriter(said);
    String[] args = ArrayUtils.addAll(new String[] {server.url(), "-"}, options);
    assertThat(Compare.execute(new ByteArrayInputStream(script.getBytes(UTF_8)), both, both, args))
        .as("%s", said)
        .isEqualTo(exitCode);
    return said.toString();
  }
}
