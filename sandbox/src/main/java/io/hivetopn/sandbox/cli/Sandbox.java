package io.hivetopn.sandbox.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivetopn.sandbox.EmbeddedHive;
import io.hivetopn.sandbox.Result;
import io.hivetopn.sandbox.Session;
import io.hivetopn.sandbox.StatementException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.cli.CliDriver;
import org.apache.hive.common.util.HiveStringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line. */
@Command(name = "bin/sandbox", description = "Runs SQL on an embedded Hive with the jar added.")
public final class Sandbox implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "FILE", description = "A script; - is standard input.")
  @Nullable Path file;

  @Option(names = "-e", paramLabel = "SQL", description = "Statements to run.")
  @Nullable String sql;

  @Option(
      names = "--warehouse",
      paramLabel = "DIR",
      description = "Keep the tables in this folder.")
  @Nullable Path warehouse;

  public static void main(String[] args) {
    System.exit(new CommandLine(new Sandbox()).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    String script = sql;
    if (script == null) {
      script =
          file == null || file.toString().equals("-")
              ? IOUtils.toString(System.in, UTF_8)
              : new String(Files.readAllBytes(file), UTF_8);
    }
    try (EmbeddedHive hive =
            EmbeddedHive.start(
                warehouse != null ? warehouse : Files.createTempDirectory("hive-topn-"));
        Session session = hive.connect()) {
      System.err.println("Log: " + hive.log());
      for (String statement : CliDriver.splitSemiColon(HiveStringUtils.removeComments(script))) {
        if (!statement.trim().isEmpty()) {
          Result result = session.run(statement);
          result
              .rows()
              .forEach(
                  row ->
                      System.out.println(
                          StringUtils.join(
                              row.stream().map(v -> v == null ? "NULL" : v).iterator(), '\t')));
          System.err.printf(
              "-- %d ms, %d rows shuffled%n", result.elapsed().toMillis(), result.shuffledRows());
        }
      }
      return 0;
    } catch (StatementException e) {
      System.err.println(e.getMessage());
      return 1;
    }
  }
}
