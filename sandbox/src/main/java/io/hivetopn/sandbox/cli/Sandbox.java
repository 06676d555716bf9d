package io.hivetopn.sandbox.cli;

import io.hivetopn.client.Console;
import io.hivetopn.client.ScriptText;
import io.hivetopn.client.Session;
import io.hivetopn.client.Sql;
import io.hivetopn.client.StatementException;
import io.hivetopn.sandbox.EmbeddedHive;
import io.hivetopn.sandbox.TransactionTables;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line: decides what to run, and turns a failure into a message and an exit code. */
@Command(
    name = "bin/sandbox",
    description = {
      "Runs SQL on an embedded Hive with the jar added.",
      "Given no SQL, runs a demo on generated rows."
    },
    sortOptions = false)
public final class Sandbox implements Callable<Integer> {
  private static final int FAILED = 1;
  private static final int BAD_INPUT = 2;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "A script, or - for standard input.")
  @Nullable Path file;

  @Option(names = "-e", paramLabel = "SQL", description = "Statements to run.")
  @Nullable String sql;

  @Option(names = "--compare", description = "Run each query on stock Hive and with the jar.")
  boolean compare;

  @Option(
      names = "--warehouse",
      paramLabel = "DIR",
      description = "Keep the tables and the log in this folder.")
  @Nullable Path warehouse;

  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "Rows for the demo (default: " + Demo.DEFAULT_ROWS + ").")
  @Nullable Long rows;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private final InputStream in;
  private final Console console;

  private Sandbox(InputStream in, Console console) {
    this.in = in;
    this.console = console;
  }

  public static void main(String[] args) {
    System.exit(execute(System.in, Console.utf8(System.out), Console.utf8(System.err), args));
  }

  static int execute(InputStream in, PrintWriter out, PrintWriter err, String... args) {
    int exitCode =
        new CommandLine(new Sandbox(in, new Console(out, err)))
            .setExpandAtFiles(false)
            .setOut(out)
            .setErr(err)
            .execute(args);
    out.flush();
    err.flush();
    return exitCode;
  }

  @Override
  public Integer call() {
    try {
      // Before Hive starts, so that bad input costs no wait.
      Consumer<Session> work = work();
      try (EmbeddedHive hive =
          warehouse != null
              ? EmbeddedHive.start(warehouse, TransactionTables.SITE_SETTINGS)
              : EmbeddedHive.startTemporary(TransactionTables.SITE_SETTINGS)) {
        console.note("Starting Hive. Its log is " + hive.log());
        Session session = hive.connect();
        TransactionTables.create(session);
        work.accept(session);
      }
      return 0;
    } catch (IOException | IllegalArgumentException e) {
      console.note("sandbox: " + e.getMessage());
      return BAD_INPUT;
    } catch (StatementException e) {
      console.note("sandbox: " + e.reason());
      console.note("The statement was:\n" + e.statement());
      return FAILED;
    } catch (IllegalStateException | SQLException e) {
      console.note("sandbox: Hive stopped: " + e.getMessage());
      return FAILED;
    }
  }

  private Consumer<Session> work() throws IOException {
    if (file != null && sql != null) {
      throw new IllegalArgumentException(
          "Both -e and the file "
              + file
              + " were given. Give one, and put the SQL of -e in quotes.");
    }
    if (file == null && sql == null && (rows != null || !expectsInput())) {
      long count = rows != null ? rows : Demo.DEFAULT_ROWS;
      if (count < 1) {
        throw new IllegalArgumentException("--rows must be at least 1, not " + count + ".");
      }
      return session -> Demo.run(session, console, count);
    }
    if (rows != null) {
      throw new IllegalArgumentException(
          "--rows sizes the demo, which runs only when no SQL is given.");
    }
    List<String> statements = Sql.split(script());
    if (statements.isEmpty()) {
      throw new IllegalArgumentException(
          "The script has no statement. Give SQL, or no argument for the demo.");
    }
    if (compare) {
      return session -> statements.forEach(new Comparison(session, console)::run);
    }
    return session -> statements.forEach(statement -> console.show(session.run(statement)));
  }

  /** Does not wait for input: a job's standard input is often a pipe that stays open and empty. */
  private boolean expectsInput() throws IOException {
    return compare || (!Boolean.getBoolean("hivetopn.terminal") && in.available() > 0);
  }

  private String script() throws IOException {
    if (sql != null) {
      // Java puts this character for each byte of an argument that the locale cannot decode.
      if (sql.indexOf('\uFFFD') >= 0) {
        throw new IOException(
            "The locale cannot decode the text after -e. Use a UTF-8 locale, or a file.");
      }
      return sql;
    }
    return file == null || file.toString().equals("-")
        ? ScriptText.read(in, "Standard input")
        : ScriptText.read(file);
  }
}
