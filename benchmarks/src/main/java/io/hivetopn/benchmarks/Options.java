package io.hivetopn.benchmarks;

import io.hivetopn.benchmarks.query.Case;
import io.hivetopn.benchmarks.query.Contender;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line. */
final class Options {
  private static final Path TARGET =
      Path.of(System.getProperty("hivetopn.root", ""), "benchmarks", "target");

  /** Leaves some rows in each file of the warm-up's tables. */
  private static final long MIN_ROWS = 10_000;

  private static final String OTHER_HIVE = "3.1.3";

  @Parameters(
      paramLabel = "CASE",
      description = "Names of cases, or their beginnings, such as main/ (default: all).")
  List<String> names = List.of();

  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "Rows of each table (default: ${DEFAULT-VALUE}).")
  long rows = 20_000_000;

  @Option(
      names = "--repeats",
      paramLabel = "N",
      description = "Timed runs of each contender (default: ${DEFAULT-VALUE}).")
  int repeats = 3;

  @Option(
      names = "--clear-gain",
      paramLabel = "X",
      description = "Repeat no case whose first run gains X times or more (default: repeat all).")
  double clearGain = Double.POSITIVE_INFINITY;

  @Option(
      names = "--contenders",
      split = ",",
      paramLabel = "NAME",
      description = "Some of stock, jar, floor and duckdb (default: all).")
  EnumSet<Contender> contenders = EnumSet.allOf(Contender.class);

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "A setting for the jar's session alone.")
  Map<String, String> jarSettings = new LinkedHashMap<>();

  @Option(names = "--llap", description = "Run Hive's tasks in an LLAP daemon.")
  boolean llap;

  @Option(
      names = "--hive",
      paramLabel = "VERSION",
      description = "Run on a HiveServer2 of " + OTHER_HIVE + ", in place of the sandbox's Hive.")
  @Nullable String hive;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Keeps the generated tables (default: benchmarks/target/data).")
  Path data = TARGET.resolve("data");

  @Option(
      names = "--results",
      paramLabel = "DIR",
      description =
          "Keeps the timings and the report (default: benchmarks/target/results/ROWS, or ROWS-trial with --contenders or --set).")
  @Nullable Path results;

  @ArgGroup Only only = new Only();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  /** Steps that start no Hive. */
  static final class Only {
    @Option(names = "--list", description = "Only show the cases and their SQL.")
    boolean list;

    @Option(names = "--generate", description = "Only generate the cases' tables.")
    boolean generate;

    @Option(names = "--report", description = "Only report on the saved timings.")
    boolean report;
  }

  void check() {
    if (rows < MIN_ROWS) {
      throw new IllegalArgumentException(
          "--rows must be at least " + MIN_ROWS + ", not " + rows + ".");
    }
    if (repeats < 1) {
      throw new IllegalArgumentException("--repeats must be at least 1, not " + repeats + ".");
    }
    if (!(clearGain > 1)) {
      throw new IllegalArgumentException("--clear-gain must be over 1, not " + clearGain + ".");
    }
    if (hive != null && (llap || !hive.equals(OTHER_HIVE))) {
      throw new IllegalArgumentException("--hive must be " + OTHER_HIVE + ", and without --llap.");
    }
  }

  /** In the order of the names. */
  List<Case> choose(List<Case> catalogue) {
    return names.isEmpty()
        ? catalogue
        : names.stream()
            .flatMap(name -> startingWith(name, catalogue).stream())
            .distinct()
            .toList();
  }

  private static List<Case> startingWith(String name, List<Case> catalogue) {
    List<Case> cases = catalogue.stream().filter(asked -> asked.name().startsWith(name)).toList();
    if (cases.isEmpty()) {
      throw new IllegalArgumentException("No case begins with '" + name + "'. --list shows them.");
    }
    return cases;
  }

  /** A quick trial does not replace the timings of a full run. */
  Path results() {
    boolean isFull = contenders.equals(EnumSet.allOf(Contender.class)) && jarSettings.isEmpty();
    return results != null
        ? results
        : TARGET
            .resolve("results")
            .resolve(
                rows
                    + (llap ? "-llap" : "")
                    + (hive == null ? "" : "-" + hive)
                    + (isFull ? "" : "-trial"));
  }
}
