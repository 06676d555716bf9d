package io.hivetopn.compare;

import io.hivetopn.client.Console;
import io.hivetopn.client.Mode;
import io.hivetopn.client.SideBySide;
import io.hivetopn.client.StatementException;

/** Reports on one query: the jar's plan, then the costs and the answers of both sides. */
final class QueryComparison {
  private final ReadOnlyConnection server;
  private final Sides sides;
  private final Console console;
  private final Progress progress;
  private final boolean explainOnly;

  QueryComparison(
      ReadOnlyConnection server,
      Sides sides,
      Console console,
      Progress progress,
      boolean explainOnly) {
    this.server = server;
    this.sides = sides;
    this.console = console;
    this.progress = progress;
    this.explainOnly = explainOnly;
  }

  Outcome compare(String query) {
    sides.prepare();
    progress.say("Explaining.");
    Plan plan = new Plan(server.text("EXPLAIN " + query));
    plan.lines().forEach(this::say);
    Outcome forecast = plan.forecast();
    if (explainOnly || forecast == Outcome.NO_TOP_N || forecast == Outcome.UNCHANGED) {
      say(forecast.title + ".");
      return forecast;
    }
    return run(FixedClock.in(query, () -> server.text("SELECT CAST(current_timestamp AS string)")));
  }

  private Checksum checksumOf(String query) {
    try {
      return new Checksum(server.columnTypes(Checksum.withoutRows(query)));
    } catch (StatementException e) {
      throw new NotComparedException(
          "the checksum needs it as a subquery, in which columns must have distinct names. "
              + e.reason());
    }
  }

  private Outcome run(String query) {
    Checksum checksum = checksumOf(query);
    String timed = checksum.exact(query);
    try {
      sides.run(timed, Mode.JAR);
    } catch (StatementException withTheJar) {
      // If this fails too, the jar is not to blame.
      sides.run(timed, Mode.STOCK);
      say(Outcome.FAILS_WITH_THE_JAR.title + ": " + withTheJar.reason());
      return Outcome.FAILS_WITH_THE_JAR;
    }
    SideBySide runs = SideBySide.afterWarmUp(sides, timed);
    showCosts(runs);
    Views views = new Views(name -> server.text("SHOW CREATE TABLE " + name));
    Outcome outcome =
        new Judge(sides, checksum, views, progress).judge(query, runs.stock(), runs.jar());
    long stockRows = Judge.rows(runs.stock());
    long jarRows = Judge.rows(runs.jar());
    say(
        outcome.title
            + ": "
            + Console.count(stockRows)
            + (jarRows == stockRows
                ? "."
                : " from stock, " + Console.count(jarRows) + " with the jar."));
    return outcome;
  }

  private void showCosts(SideBySide runs) {
    runs.jar().warnings().forEach(this::say);
    runs.showTimes(console);
    runs.showCounter(console, "CPU ms", "CPU_MILLISECONDS");
    runs.showCounter(console, "rows read", "RECORDS_IN");
    runs.showCounter(console, "HDFS bytes", "HDFS_BYTES_READ");
    runs.showCounter(console, "shuffled rows", "RECORDS_OUT_INTERMEDIATE");
    runs.showCounter(console, "shuffled bytes", "OUTPUT_BYTES");
    runs.jar()
        .totals()
        .forEach(
            (name, value) -> {
              if (name.startsWith("TOPN_") && value != 0) {
                say(String.format("%-30s %15s", name, Console.number(value)));
              }
            });
    if (runs.jar().counters().isEmpty()) {
      say("The server's log of the query has no counters.");
    }
  }

  private void say(String line) {
    console.answer("  " + line);
  }
}
