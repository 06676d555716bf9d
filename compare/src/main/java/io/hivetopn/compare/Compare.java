package io.hivetopn.compare;

import io.hivetopn.client.Console;
import io.hivetopn.client.ScriptText;
import io.hivetopn.client.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line: checks the arguments, connects, and turns the outcome into an exit code. */
@Command(
    name = "bin/compare",
    description = {
      "Compares the Top-N statements of a script on your HiveServer2, with and without the jar.",
      "Writes to no table of yours."
    },
    versionProvider = Version.class,
    sortOptions = false,
    exitCodeOnExecutionException = Compare.CANNOT_COMPARE,
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:No difference.",
      "1:An answer differs, or a query fails only with the jar.",
      "2:A wrong argument or script, no connection, or no jar.",
      "3:No difference, but a statement could not be compared."
    })
public final class Compare implements Callable<Integer> {
  static final int CANNOT_COMPARE = 2;

  @Parameters(
      index = "0",
      paramLabel = "URL",
      description = "The server's JDBC URL, or @FILE for a file with it.")
  String url = "";

  @Parameters(index = "1", paramLabel = "SCRIPT", description = "A file, or - for standard input.")
  Path script = Paths.get("-");

  @Option(names = "--explain-only", description = "Run no query; list what the jar would do.")
  boolean explainOnly;

  @Option(
      names = "--jar",
      paramLabel = "PATH",
      description = "The jar on the server or in HDFS, unless the server has set its hook.")
  @Nullable String jar;

  @Option(names = "--hivevar", paramLabel = "NAME=VALUE", description = "A value for $${NAME}.")
  Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = "--hiveconf",
      paramLabel = "NAME=VALUE",
      description = "A setting, and a value for $${hiveconf:NAME}.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Option(names = "--user", paramLabel = "NAME", description = "The user to connect as.")
  @Nullable String user;

  @Option(names = "--password-file", paramLabel = "FILE", description = "Holds the password.")
  @Nullable Path passwordFile;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version and the commit.")
  boolean version;

  private final InputStream in;
  private final Console console;

  private Compare(InputStream in, Console console) {
    this.in = in;
    this.console = console;
  }

  public static void main(String[] args) {
    // Stands in for the core-site.xml that Beeline has on its class path.
    Configuration.addDefaultResource("io/hivetopn/compare/kerberos.xml");
    System.exit(execute(System.in, Console.utf8(System.out), Console.utf8(System.err), args));
  }

  public static int execute(InputStream in, PrintWriter out, PrintWriter err, String... args) {
    Console console = new Console(out, err);
    int exitCode =
        new CommandLine(new Compare(in, console))
            .setExpandAtFiles(false)
            .setOut(out)
            .setErr(err)
            .setParameterExceptionHandler((e, unused) -> refuse(console, withoutValues(e)))
            .execute(args);
    out.flush();
    err.flush();
    return exitCode;
  }

  /** An argument that is not understood may be a password, as after Beeline's {@code -p}. */
  private static String withoutValues(ParameterException e) {
    if (!(e instanceof UnmatchedArgumentException)) {
      return e.getMessage() + ". See --help.";
    }
    String first = ((UnmatchedArgumentException) e).getUnmatched().get(0);
    if (!first.startsWith("-")) {
      return "Too many arguments. Give one URL, in quotes, and one script.";
    }
    String option =
        first.startsWith("--")
            ? StringUtils.substringBefore(first, "=")
            : StringUtils.left(first, 2);
    return "Unknown option " + option + ". See --help.";
  }

  private static int refuse(Console console, @Nullable String reason) {
    console.note("compare: " + reason);
    return CANNOT_COMPARE;
  }

  @Override
  public Integer call() {
    try {
      Login login = new Login(url, user, passwordFile);
      List<String> statements = statements();
      checkValues();
      console.note("Connecting.");
      try (ReadOnlyConnection server = login.connect(variables, settings)) {
        return compare(server, statements);
      }
    } catch (IOException | IllegalArgumentException e) {
      return refuse(console, e.getMessage());
    } catch (CancellationException e) {
      return CANNOT_COMPARE;
    } catch (IllegalStateException e) {
      return refuse(console, "The connection was lost: " + e.getMessage());
    }
  }

  private List<String> statements() throws IOException {
    List<String> statements =
        Sql.split(
            script.toString().equals("-")
                ? ScriptText.read(in, "Standard input")
                : ScriptText.read(script));
    if (statements.isEmpty()) {
      throw new IllegalArgumentException("The script has no statement.");
    }
    return statements;
  }

  private void checkValues() {
    if (jar != null && StringUtils.containsWhitespace(jar)) {
      throw new IllegalArgumentException("ADD JAR cannot read a path with a space. Move the jar.");
    }
    // Java puts this character for each byte of an argument that the locale cannot decode.
    if ((variables + " " + settings).indexOf('\uFFFD') >= 0) {
      throw new IllegalArgumentException(
          "The locale cannot decode a --hivevar or a --hiveconf. Use a UTF-8 locale, or SET it in the script.");
    }
  }

  private int compare(ReadOnlyConnection server, List<String> statements) {
    console.answer("Compared by " + Version.TEXT + ".");
    Progress progress = new Progress(console);
    QueryComparison queries =
        new QueryComparison(
            server, new Sides(server, jar, progress), console, progress, explainOnly);
    Interruption interruption = new Interruption(server, console);
    try {
      Summary summary = new ScriptComparison(server, queries, console, progress).run(statements);
      summary.show(console);
      return summary.exitCode();
    } finally {
      interruption.close();
    }
  }
}
