package io.hivetopn.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is refused before a connection is opened. No message has the password. */
class CompareArgumentsTest {
  @ParameterizedTest
  @CsvSource({
    "jdbc:hive2://127.0.0.1/;password=sesame -, Use --password-file",
    "jdbc:hive2://127.0.0.1/;trustStorePassword=sesame -, give @FILE",
    "jdbc:hive2://127.0.0.1/;auth=jwt;jwt=sesame -, give @FILE",
    "jdbc:hive2://127.0.0.1/;http.header.Authorization=sesame -, give @FILE",
    "jdbc:hive2://127.0.0.1/;http.cookie.hadoop-jwt2=sesame -, give @FILE",
    "jdbc:hive2://127.0.0.1 - -p sesame, Unknown option -p.",
    "jdbc:hive2://127.0.0.1 - -psesame, Unknown option -p.",
    "jdbc:hive2://127.0.0.1 - --password=sesame, Unknown option --password.",
    "jdbc:hive2://127.0.0.1 - sesame, Too many arguments",
    "jdbc:hive2://127.0.0.1 - --password-file missing, Cannot read the file missing",
    "jdbc:hive2://127.0.0.1 missing.sql, Cannot read the file missing.sql",
    "jdbc:hive2://127.0.0.1 - --hivevar day, NAME=VALUE",
    "jdbc:hive2://127.0.0.1/;initFile=a.sql -, could write",
    "jdbc:hive2:// -, must be a URL",
    "job.sql jdbc:hive2://127.0.0.1, must be a URL",
    "jdbc:hive2://127.0.0.1, SCRIPT"
  })
  void namesTheCause(String args, String message) {
    assertThat(refusal(args.split(" "))).contains(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"password", "jwt", "http.header.Authorization"})
  void hidesTheSecretOfAUrlThatTheDriverRejects(String name, @TempDir Path folder)
      throws IOException {
    byte[] url = ("jdbc:hive2://127.0.0.1/d;" + name + "=open sesame\r\n").getBytes(UTF_8);
    assertThat(refusal("@" + Files.write(folder.resolve("url"), url), "-"))
        .contains("Cannot connect");
  }

  private static String refusal(String... args) {
    StringWriter said = new StringWriter();
    PrintWriter both = new PrintWriter(said);
    ByteArrayInputStream script = new ByteArrayInputStream("SELECT 1".getBytes(UTF_8));
    assertThat(Compare.execute(script, both, both, args)).isEqualTo(2);
    assertThat(said.toString()).doesNotContain("sesame", "\tat ");
    return said.toString();
  }
}
