package io.hivetopn.sandbox.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is refused before Hive starts. */
class BadInputTest {
  @TempDir Path folder;

  @Test
  void scripts() throws IOException {
    assertThat(refusal("missing.sql")).contains("Cannot read the file missing.sql");
    assertThat(refusal("-e", "-- only a comment")).contains("no statement");
    assertThat(refusal("-e", "SELECT '\uFFFD'")).contains("UTF-8 locale");
    Path latin = Files.write(folder.resolve("a.sql"), "SELECT 'é'".getBytes(ISO_8859_1));
    assertThat(refusal(latin.toString())).contains("a.sql is not UTF-8");
  }

  @Test
  void options() {
    assertThat(refusal("-e", "SELECT", "1")).contains("in quotes");
    assertThat(refusal("--rows", "0")).contains("at least 1");
    assertThat(refusal("--rows", "5", "-e", "SELECT 1")).contains("sizes the demo");
  }

  @Test
  void warehouses() throws IOException {
    assertThat(refusalOf(folder.resolve("a;b"))).contains("Choose a path with none of");
    assertThat(folder).isEmptyDirectory();
    assertThat(refusalOf(Files.createFile(folder.resolve("file")))).contains("Name a folder");
    Files.write(folder.resolve("hive.location"), "/elsewhere".getBytes(UTF_8));
    assertThat(refusalOf(folder)).contains("were made in /elsewhere");
  }

  private static String refusalOf(Path warehouse) {
    return refusal("--warehouse", warehouse.toString(), "-e", "SELECT 1");
  }

  private static String refusal(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    assertThat(
            Sandbox.execute(
                new ByteArrayInputStream(new byte[0]),
                new PrintWriter(out),
                new PrintWriter(err),
                args))
        .isEqualTo(2);
    assertThat(out.toString()).isEmpty();
    return err.toString();
  }
}
