package io.hivetopn.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivetopn.benchmarks.data.Dataset;
import io.hivetopn.benchmarks.data.Datasets;
import io.hivetopn.benchmarks.hive.Hive;
import io.hivetopn.benchmarks.hive.SandboxHive;
import io.hivetopn.benchmarks.hive.ServerHive;
import io.hivetopn.benchmarks.meter.Meter;
import io.hivetopn.benchmarks.query.Case;
import io.hivetopn.benchmarks.query.Cases;
import io.hivetopn.benchmarks.query.Contender;
import io.hivetopn.benchmarks.query.Race;
import io.hivetopn.benchmarks.report.Environment;
import io.hivetopn.benchmarks.report.Outcome;
import io.hivetopn.benchmarks.report.Results;
import io.hivetopn.client.StatementException;
import io.hivetopn.sandbox.EmbeddedHive;
import io.hivetopn.sandbox.LlapDaemonProcess;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Generates the tables, runs and saves one case after another, and reports. */
@Command(
    name = "bin/benchmark",
    description = "Times Top-N queries on stock Hive, with the jar and on DuckDB.",
    footer = "%nbin/benchmark --jmh [JMH's arguments] measures the store alone.",
    sortOptions = false)
public final class Benchmark implements Callable<Integer> {
  private static final int FAILED = 1;
  private static final int BAD_INPUT = 2;

  /** Half a million rows at the default size: enough to have the hot loops compiled. */
  private static final int WARM_UP_DIVISOR = 40;

  @Mixin final Options options = new Options();

  private final List<Case> catalogue;
  private final PrintWriter out;
  private final PrintWriter progress;

  private Benchmark(List<Case> catalogue, PrintWriter out, PrintWriter progress) {
    this.catalogue = catalogue;
    this.out = out;
    this.progress = progress;
  }

  public static void main(String[] args) {
    // A report spells its numbers the same everywhere.
    Locale.setDefault(Locale.Category.FORMAT, Locale.ROOT);
    System.exit(
        execute(
            Cases.all(),
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            args));
  }

  static int execute(List<Case> catalogue, PrintWriter out, PrintWriter err, String... args) {
    return new CommandLine(new Benchmark(catalogue, out, err))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setOut(out)
        .setErr(err)
        .execute(args);
  }

  @Override
  public Integer call() throws SQLException {
    try {
      options.check();
      List<Case> cases = options.choose(catalogue);
      Results results = new Results(options.results());
      List<String> failed = List.of();
      if (options.only.list) {
        cases.forEach(this::list);
      } else if (options.only.generate) {
        generate(cases);
      } else if (options.only.report) {
        out.println(results.report(catalogue));
      } else {
        failed = run(cases, results);
      }
      failed.forEach(name -> progress.println("benchmark: " + name + " failed; see above."));
      return failed.isEmpty() ? 0 : FAILED;
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      progress.println("benchmark: " + e.getMessage());
      return BAD_INPUT;
    }
  }

  private void list(Case asked) {
    out.printf(
        "%s%n  %s%n", asked.name(), asked.query(Contender.JAR).sql().replaceAll("\\s+", " "));
  }

  /** A case with its tables. */
  private record Job(Case asked, Dataset small, Dataset full) {}

  private List<Job> generate(List<Case> cases) throws IOException {
    Datasets datasets = new Datasets(options.data, progress);
    List<Job> jobs = new ArrayList<>();
    for (Case asked : cases) {
      jobs.add(
          new Job(
              asked,
              datasets.get(
                  asked.input().table(), asked.input().layout(), options.rows / WARM_UP_DIVISOR),
              datasets.get(
                  asked.input().table(),
                  asked.input().layout(),
                  options.rows / asked.input().divisor())));
    }
    return jobs;
  }

  private LlapDaemonProcess startDaemon() throws IOException {
    return new LlapDaemonProcess(
        options.data.resolve("hive").resolve("llap"),
        List.of(Path.of(System.getProperty("hivetopn.jar"))),
        List.of());
  }

  private Hive startHive() throws IOException {
    Path folder = options.data.resolve(options.hive == null ? "hive" : "hive-" + options.hive);
    progress.println("Starting Hive. Its log is in " + folder);
    if (options.hive != null) {
      return ServerHive.start(options.hive, folder, Race.SITE_SETTINGS);
    }
    Map<String, String> site = new HashMap<>(Race.SITE_SETTINGS);
    site.putAll(Meter.settingsFor(options.data));
    site.putAll(options.llap ? LlapDaemonProcess.SITE_SETTINGS : Map.of());
    return new SandboxHive(EmbeddedHive.start(folder, site));
  }

  /** Returns the names of the cases that failed or gave a wrong answer. */
  private List<String> run(List<Case> cases, Results results) throws IOException, SQLException {
    Files.createDirectories(results.folder());
    List<String> failed = new ArrayList<>();
    List<Job> jobs = generate(cases);
    try (LlapDaemonProcess daemon = options.llap ? startDaemon() : null;
        Hive hive = startHive()) {
      if (daemon != null) {
        progress.println("The LLAP daemon's is " + daemon.log());
      }
      Race race = new Race(hive, options.contenders, options.jarSettings, progress);
      String environment = Environment.describe(hive, options.jarSettings, options.llap);
      for (Job job : jobs) {
        Case asked = job.asked();
        progress.printf("[%d/%d] %s%n", jobs.indexOf(job) + 1, jobs.size(), asked.name());
        try {
          race.warmUp(asked, job.small());
          if (options.llap) {
            race.fillCache(asked, job.full());
          }
          Outcome outcome =
              new Outcome(
                  asked,
                  job.full().size(),
                  environment,
                  race.time(asked, job.full(), options.repeats, options.clearGain));
          results.save(outcome);
          if (!outcome.faults().isEmpty()) {
            failed.add(asked.name());
          }
        } catch (StatementException e) {
          progress.println("  " + e.reason() + "\n  The statement was: " + e.statement());
          failed.add(asked.name());
        }
      }
    }
    out.println(results.report(catalogue));
    progress.println("The timings, the report and the chart are in " + results.folder());
    return failed;
  }
}
