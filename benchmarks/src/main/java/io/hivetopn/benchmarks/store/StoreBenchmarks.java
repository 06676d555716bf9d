package io.hivetopn.benchmarks.store;

import io.hivetopn.benchmarks.report.MarkdownTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.util.Statistics;

/** Runs JMH, and writes its results as Markdown. */
public final class StoreBenchmarks {
  /** With three warm-up and three measured iterations, all benchmarks take about two minutes. */
  private static final TimeValue ITERATION = TimeValue.milliseconds(500);

  private static final int ITERATIONS = 3;

  private StoreBenchmarks() {}

  public static void main(String[] args) throws IOException {
    Locale.setDefault(Locale.Category.FORMAT, Locale.ROOT);
    try {
      String report = report(new Runner(options(new CommandLineOptions(args))).run());
      Path folder = Path.of(System.getProperty("hivetopn.root", ""), "benchmarks/target/results");
      Path file = Files.writeString(Files.createDirectories(folder).resolve("jmh.md"), report);
      System.out.println(report + "\nThese tables are in " + file);
    } catch (CommandLineOptionException | RunnerException e) {
      System.err.println("benchmark: JMH did not finish. Check its arguments. (" + e + ")");
      System.exit(1);
    }
  }

  private static Options options(Options given) {
    return new OptionsBuilder()
        .parent(given)
        .mode(Mode.AverageTime)
        .timeUnit(TimeUnit.NANOSECONDS)
        .addProfiler(GCProfiler.class)
        .shouldFailOnError(true)
        .forks(given.getForkCount().orElse(1))
        .warmupIterations(given.getWarmupIterations().orElse(ITERATIONS))
        .warmupTime(given.getWarmupTime().orElse(ITERATION))
        .measurementIterations(given.getMeasurementIterations().orElse(ITERATIONS))
        .measurementTime(given.getMeasurementTime().orElse(ITERATION))
        .build();
  }

  private static String report(Collection<RunResult> results) {
    MarkdownTable<RunResult> perRow =
        new MarkdownTable<RunResult>()
            .column("Shape", result -> words(param(result, "shape")))
            .column(
                "Of",
                result -> StringUtils.substringAfterLast(result.getParams().getBenchmark(), "."))
            .column("ns per row", result -> time(result, 1))
            .column("Bytes allocated per row", result -> "%.3f".formatted(allocated(result)));
    MarkdownTable<RunResult> growth =
        new MarkdownTable<RunResult>()
            .column("Group keys", result -> words(param(result, "keys")))
            .column("Rows", result -> "%,d".formatted(rows(result)))
            .column("ms", result -> time(result, 1e6))
            .column("ns per row", result -> time(result, rows(result)))
            .column("Peak MB", result -> "%.1f".formatted(peakBytes(result) / 1e6))
            .column(
                "Peak bytes per row", result -> "%.0f".formatted(peakBytes(result) / rows(result)));
    return "\nTimes are the mean, then the fastest and the slowest iteration.\n"
        + section(
            "Serialized rows, beside Hive's heaps", perRow, of("HeapBenchmark", "shape", results))
        + section("Excluded rows of a batch", perRow, of("PredicateBenchmark", "shape", results))
        + section("Growth of the store", growth, of("GrowthBenchmark", "keys", results));
  }

  private static String section(
      String heading, MarkdownTable<RunResult> table, List<RunResult> rows) {
    return rows.isEmpty() ? "" : "\n### " + heading + "\n\n" + table.render(rows);
  }

  private static List<RunResult> of(
      String benchmark, String sortBy, Collection<RunResult> results) {
    return results.stream()
        .filter(result -> result.getParams().getBenchmark().contains("." + benchmark + "."))
        .sorted(Comparator.comparing(result -> param(result, sortBy)))
        .toList();
  }

  private static String time(RunResult result, double divisor) {
    Statistics nanos = result.getPrimaryResult().getStatistics();
    return "%.1f (%.1f–%.1f)"
        .formatted(nanos.getMean() / divisor, nanos.getMin() / divisor, nanos.getMax() / divisor);
  }

  private static double allocated(RunResult result) {
    return secondary(result, "gc.alloc.rate.norm").getMean();
  }

  /** JMH's own score for a counter is the sum over the iterations. */
  private static double peakBytes(RunResult result) {
    return secondary(result, "peakBytes").getMax();
  }

  private static Statistics secondary(RunResult result, String name) {
    return Objects.requireNonNull(result.getSecondaryResults().get(name), name).getStatistics();
  }

  private static int rows(RunResult result) {
    return Integer.parseInt(param(result, "rows"));
  }

  private static String param(RunResult result, String name) {
    return result.getParams().getParam(name);
  }

  private static String words(String constant) {
    return constant.toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
