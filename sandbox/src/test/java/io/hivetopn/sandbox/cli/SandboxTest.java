package io.hivetopn.sandbox.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command in a JVM of its own, on a real Hive. */
@Tag("long")
class SandboxTest {
  private static final String WAREHOUSE = "Ann's tables";

  @TempDir Path folder;

  @Test
  void runsTheDemoAndThenAScriptOnAFolderOfAnEarlierRelease() throws Exception {
    String earlier =
        "CREATE FUNCTION shout AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';"
            + "CREATE TABLE words (word string) PARTITIONED BY (day int);"
            + "LOAD DATA LOCAL INPATH 'in' INTO TABLE words PARTITION (day = 7);"
            + "CREATE VIEW loud AS SELECT default.shout(word) AS word, day FROM words";
    assertThat(java(WithoutTransactions.class, "kept", WAREHOUSE, earlier))
        .as(read("err"))
        .isZero();
    // Tez's default is to delete a file of this name from the working directory.
    Path bystander = Files.createFile(folder.resolve("hive-topn.jar"));

    assertThat(sandbox("", "--warehouse", WAREHOUSE, "--rows", "2000")).as(read("err")).isZero();
    assertThat(StringUtils.countMatches(read("out"), "Same answer")).isEqualTo(7);
    assertThat(read("err")).contains("2,000 of 2,000").doesNotContain("Dag");

    String script =
        "\uFEFFUSE topn_demo; -- it's; kept\r\n\r\n"
            + "SET hive.support.concurrency=false;\r\n"
            + "CREATE TABLE once (s string);\r\n"
            + "WITH x AS (SELECT 'é;') INSERT INTO once SELECT * FROM x;\r\n"
            + "FROM sales INSERT INTO once SELECT count(DISTINCT id);\r\n"
            + "SELECT * FROM once WHERE s IN ('é;', '2000');\r\n"
            + "SELECT * FROM default.loud WHERE word = 'KEPT' AND day = 7;\r\n"
            + "RESET hive.support.concurrency;\r\n"
            + "CREATE TRANSACTIONAL TABLE `_hidden` STORED AS ORC AS SELECT 1 AS a;\r\n"
            + "SHOW TABLES";
    assertThat(sandbox(script, "--warehouse", WAREHOUSE, "--compare")).as(read("err")).isEqualTo(1);
    assertThat(read("out"))
        .as(read("err"))
        .contains("'é;'", "Same answer: 2 rows.", "Same answer: 1 row.")
        .doesNotContain("sales");
    assertThat(read("err"))
        .contains("under _hidden as empty", "CREATE TRANSACTIONAL TABLE")
        .doesNotContain("\tat ");
    assertThat(folder.resolve(WAREHOUSE).resolve("hive.log")).content().contains("_hidden");
    assertThat(folder.resolve(WAREHOUSE).resolve("tables/topn_demo.db"))
        .isDirectoryNotContaining("glob:**_hidden");
    assertThat(folder.toFile().list())
        .containsOnly("in", "out", "err", WAREHOUSE, bystander.toFile().getName());
  }

  private int sandbox(String input, String... args) throws IOException, InterruptedException {
    return java(Sandbox.class, input, args);
  }

  private int java(Class<?> main, String input, String... args)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Paths.get(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.add("-Dhivetopn.jar=" + System.getProperty("hivetopn.jar"));
    command.addAll(Arrays.asList("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(Arrays.asList(args));
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectInput(Files.write(folder.resolve("in"), input.getBytes(UTF_8)).toFile())
        .redirectOutput(folder.resolve("out").toFile())
        .redirectError(folder.resolve("err").toFile())
        .start()
        .waitFor();
  }

  private String read(String name) throws IOException {
    return new String(Files.readAllBytes(folder.resolve(name)), UTF_8);
  }
}
