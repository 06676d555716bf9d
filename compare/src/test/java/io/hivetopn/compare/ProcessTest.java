package io.hivetopn.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The command in a JVM of its own. The profile release runs this again, on the archive. */
@Timeout(120)
class ProcessTest {
  private static final String ARCHIVE = "hivetopn.archive";
  private static final int KILLED_BY_SIGTERM = 128 + 15;

  @TempDir Path folder;
  private Process process;

  @AfterEach
  void stop() {
    process.destroyForcibly();
  }

  @Test
  void aSignalCancelsTheQueryAndStartsNoOther() throws Exception {
    try (FakeServer server = new FakeServer()) {
      server.runsUntilCancelled = true;
      Process compare = start(server.url(), script());
      while (!server.checksumStarted.await(100, MILLISECONDS)) {
        assertThat(compare.isAlive()).as("%s", output()).isTrue();
      }
      compare.destroy();

      assertThat(compare.waitFor()).isEqualTo(KILLED_BY_SIGTERM);
      assertThat(server.requests.subList(server.requests.size() - 2, server.requests.size()))
          .containsExactly("CANCEL", "CLOSE");
      assertThat(output()).contains("Cancelling.").doesNotContain("compare: ", "Not compared");
    }
  }

  @Test
  void comparesOverTheBinaryTransport() throws Exception {
    try (FakeServer server = new FakeServer()) {
      int exitCode = start(server.binaryUrl(), script()).waitFor();

      assertThat(exitCode).as("%s", output()).isZero();
      assertThat(output()).contains("Same answer: 3 rows.");
    }
  }

  @Test
  @EnabledIfSystemProperty(named = ARCHIVE, matches = ".+")
  void theArchiveComparesAndNamesItsBuild() throws Exception {
    assertThat(start("--version").waitFor()).isZero();
    String version = output().trim();
    assertThat(version).matches("hive-topn \\d+\\.\\d+\\.\\d+\\S*\\+([0-9a-f]{7,}|unknown)");
    assertThat(asList("hive-topn.jar", "hive-topn-functions.sql", "docs/compare.md", "LICENSE"))
        .allSatisfy(name -> assertThat(folder.resolve(name)).isNotEmptyFile());

    try (FakeServer server = new FakeServer()) {
      Path password = Files.write(folder.resolve("password"), "päß".getBytes(UTF_8));
      int exitCode =
          start(server.url(), script(), "--user=ann", "--password-file=" + password).waitFor();

      assertThat(exitCode).as("%s", output()).isZero();
      assertThat(output()).contains(version, "Same answer: 3 rows.");
      assertThat(server.login).isEqualTo("ann:päß");
    }
  }

  private String script() throws IOException {
    String query = "SELECT /*+ MAPJOIN(t) */ a FROM t ORDER BY a LIMIT 3";
    return Files.write(folder.resolve("job.sql"), query.getBytes(UTF_8)).toString();
  }

  private Process start(String... args) throws Exception {
    List<String> command = new ArrayList<>(command());
    command.addAll(asList(args));
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("output").toFile())
            .start();
    return process;
  }

  private List<String> command() throws Exception {
    String archive = System.getProperty(ARCHIVE);
    if (archive == null) {
      return asList(
          Paths.get(System.getProperty("java.home"), "bin", "java").toString(),
          "--add-opens=java.base/java.net=ALL-UNNAMED",
          "-cp",
          System.getProperty("java.class.path"),
          Compare.class.getName());
    }
    ProcessBuilder tar = new ProcessBuilder("tar", "-xzf", archive, "--strip-components=1");
    assertThat(tar.directory(folder.toFile()).start().waitFor()).isZero();
    return asList(folder.resolve("bin/compare").toString());
  }

  private String output() throws IOException {
    return new String(Files.readAllBytes(folder.resolve("output")), UTF_8);
  }
}
