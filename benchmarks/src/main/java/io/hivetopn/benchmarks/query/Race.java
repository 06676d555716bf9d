package io.hivetopn.benchmarks.query;

import com.google.common.base.Supplier;
import com.google.common.base.Suppliers;
import io.hivetopn.benchmarks.data.Dataset;
import io.hivetopn.benchmarks.hive.Hive;
import io.hivetopn.benchmarks.hive.Jvm;
import io.hivetopn.client.Result;
import io.hivetopn.client.StrictSession;
import io.hivetopn.sandbox.HiddenFolderGuard;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Runs the contenders of a case in turns, and checks their answers. */
public final class Race {
  /** For all of Hive's contenders: one map task for each file, and sessions that can wait. */
  public static final Map<String, String> SITE_SETTINGS =
      Map.of(
          "hive.exec.orc.split.strategy",
          "BI",
          "mapreduce.input.fileinputformat.split.minsize",
          Long.toString(1L << 40),
          "tez.grouping.split-count",
          Integer.toString(Dataset.FILES),
          // Hive 4's default. On 3.1, it spills even a table of 5,000 rows.
          "hive.mapjoin.hybridgrace.hashtable",
          "false",
          "tez.session.am.dag.submit.timeout.secs",
          "-1",
          HiddenFolderGuard.SETTING,
          HiddenFolderGuard.class.getName());

  /** The floor must run in map tasks, and skip nothing by the files' statistics. */
  private static final Map<String, String> FLOOR_SETTINGS =
      Map.of("hive.fetch.task.conversion", "none", "hive.optimize.index.filter", "false");

  /** The JVM's first case warms up Hive's compiler and Tez as well as its own loops. */
  private static final int FIRST_WARM_UPS = 3;

  private final Map<Contender, Engine> engines = new EnumMap<>(Contender.class);
  private final Supplier<Engine> scanner;
  private final Jvm jvm;
  private final PrintWriter progress;
  private int warmUps = FIRST_WARM_UPS;

  public Race(
      Hive hive, Set<Contender> contenders, Map<String, String> jarSettings, PrintWriter progress) {
    this.progress = progress;
    jvm = hive.jvm();
    // All tasks share one JVM here, which on a cluster they do not.
    Map<String, String> ofJar = new HashMap<>(Map.of("topn.carry.enabled", "false"));
    ofJar.putAll(jarSettings);
    scanner =
        Suppliers.memoize(() -> new HiveEngine(hive.connectWithoutJar(), jvm, FLOOR_SETTINGS));
    for (Contender contender : contenders) {
      engines.put(
          contender,
          switch (contender) {
            case STOCK -> new HiveEngine(hive.connectWithoutJar(), jvm, Map.of());
            case JAR -> new HiveEngine(new StrictSession(hive.connect()), jvm, ofJar);
            case FLOOR -> scanner.get();
            case DUCKDB -> new DuckDbEngine();
          });
    }
  }

  public void warmUp(Case asked, Dataset dataset) throws SQLException {
    for (int round = 0; round < warmUps; round++) {
      for (Map.Entry<Contender, Engine> entry : turnsOf(asked)) {
        entry.getValue().run(asked.query(entry.getKey()), asked.input(), dataset);
      }
    }
    warmUps = 1;
  }

  /** Reads the case's columns, so that no contender pays for filling LLAP's cache. */
  public void fillCache(Case asked, Dataset dataset) throws SQLException {
    if (asked.isFor(Contender.FLOOR)) {
      scanner.get().run(asked.query(Contender.FLOOR), asked.input(), dataset);
    }
  }

  public List<Timing> time(Case asked, Dataset dataset, int repeats, double clearGain)
      throws SQLException {
    Answers answers = new Answers(asked, dataset.size());
    List<Timing> timings = new ArrayList<>();
    List<Map.Entry<Contender, Engine>> turns = turnsOf(asked);
    for (int round = 0; round < repeats; round++) {
      for (Map.Entry<Contender, Engine> turn : turns) {
        Contender contender = turn.getKey();
        // Nobody pays for another's garbage.
        jvm.collectGarbage();
        Result result = turn.getValue().run(asked.query(contender), asked.input(), dataset);
        Timing timing =
            new Timing(
                contender,
                result.elapsed().toNanos() / 1e9,
                result.total(HiveEngine.CPU_MILLISECONDS) / 1e3,
                result.total(Result.ROWS_AGGREGATED),
                result.shuffledRows(),
                result.shuffledBytes(),
                HiveEngine.readsOf(result),
                answers.check(contender, result).orElse(""));
        timings.add(timing);
        show(timing, result);
      }
      // Nobody is always first.
      Collections.rotate(turns, -1);
      if (round == 0
          && secondsOf(Contender.STOCK, timings) / secondsOf(Contender.JAR, timings) >= clearGain) {
        break;
      }
    }
    return timings;
  }

  /** NaN if it has not run. */
  private static double secondsOf(Contender contender, List<Timing> timings) {
    return timings.stream()
        .filter(timing -> timing.contender() == contender)
        .mapToDouble(Timing::seconds)
        .findFirst()
        .orElse(Double.NaN);
  }

  private List<Map.Entry<Contender, Engine>> turnsOf(Case asked) {
    List<Map.Entry<Contender, Engine>> turns = new ArrayList<>(engines.entrySet());
    turns.removeIf(turn -> !asked.isFor(turn.getKey()));
    return turns;
  }

  private void show(Timing timing, Result result) {
    progress.printf("  %-12s %7.2f s", timing.contender().title(), timing.seconds());
    if (timing.contender() != Contender.DUCKDB) {
      progress.printf(
          "  %.2f s of CPU, %d splits, %,.1f MB in %,d requests, %,d rows shuffled%s",
          timing.cpuSeconds(),
          result.total("GROUPED_INPUT_SPLITS"),
          timing.reads().bytes() / 1e6,
          timing.reads().requests(),
          timing.shuffledRows(),
          jarCounters(result));
    }
    progress.println(timing.fault().isEmpty() ? "" : "  WRONG: " + timing.fault());
  }

  private static String jarCounters(Result result) {
    return result.totals().entrySet().stream()
        .filter(counter -> counter.getKey().startsWith("TOPN_") && counter.getValue() != 0)
        .map(counter -> " " + counter)
        .collect(Collectors.joining());
  }
}
