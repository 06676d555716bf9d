package io.hivetopn.compare;

import io.hivetopn.client.Console;
import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.SideBySide;
import io.hivetopn.client.StatementException;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.parse.HiveParser;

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
    Plan plan = new Plan(server.text("EXPLAIN FORMATTED " + query));
    plan.lines().forEach(this::say);
    Outcome forecast = plan.forecast();
    if (explainOnly || forecast == Outcome.NO_TOP_N || forecast == Outcome.UNCHANGED) {
      say(forecast.title + ".");
      return forecast;
    }
    return run(query, plan);
  }

  /** On stock Hive, so that what later queries read owes nothing to the jar. */
  Outcome changeTemporaryTable(Syntax statement) {
    if (!explainOnly) {
      sides.run(statement.sql(), Mode.STOCK);
    } else if (statement.root().getType() != HiveParser.TOK_QUERY) {
      server.run(TemporaryTables.withoutRows(statement));
    } else {
      say(Outcome.SKIPPED.title + ".");
      return Outcome.SKIPPED;
    }
    say(Outcome.TEMPORARY.title + ".");
    return Outcome.TEMPORARY;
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

  /**
   * The checksums also warm both sides up. The costs come from the query as it was written: Hive
   * plans a subquery otherwise, and stock Hive may then shuffle twice the rows.
   */
  private Outcome run(String query, Plan plan) {
    String repeatable =
        FixedClock.in(query, () -> server.text("SELECT CAST(current_timestamp AS string)"));
    Checksum checksum = checksumOf(repeatable);
    Optional<SideBySide> answers = onBothSides(mode -> sides.run(checksum.exact(repeatable), mode));
    if (!answers.isPresent()) {
      return Outcome.FAILS_WITH_THE_JAR;
    }
    SideBySide runs = answers.get();
    checkThatRowsWereCompared(runs, plan);
    Optional<SideBySide> costs = onBothSides(mode -> sides.time(query, mode));
    if (!costs.isPresent()) {
      return Outcome.FAILS_WITH_THE_JAR;
    }
    showCosts(costs.get());
    Views views = new Views(name -> server.text("SHOW CREATE TABLE " + name));
    Outcome outcome =
        new Judge(sides, checksum, views, progress).judge(repeatable, runs.stock(), runs.jar());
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

  /** None if it fails only with the jar. If it fails on stock Hive, the jar is not to blame. */
  private Optional<SideBySide> onBothSides(Function<Mode, Result> query) {
    Result stock = query.apply(Mode.STOCK);
    try {
      return Optional.of(new SideBySide(stock, query.apply(Mode.JAR)));
    } catch (StatementException e) {
      say(Outcome.FAILS_WITH_THE_JAR.title + ": " + e.reason());
      return Optional.empty();
    }
  }

  /** Two sides that agree about no rows prove nothing, even if a count makes one row of them. */
  private static void checkThatRowsWereCompared(SideBySide checksums, Plan plan) {
    Result jar = checksums.jar();
    if (!jar.rows().equals(checksums.stock().rows())) {
      return;
    }
    boolean theJarSawNoRow =
        plan.countsRows()
            && jar.totals().entrySet().stream()
                .noneMatch(total -> total.getKey().startsWith("TOPN_") && total.getValue() > 0);
    String reason;
    if (!jar.counters().isEmpty() && checksums.stock().total("RECORDS_IN") == 0) {
      reason = "it read no rows";
    } else if (!jar.counters().isEmpty() && theJarSawNoRow) {
      reason = "no row reached its Top-N";
    } else if (Judge.rows(jar) == 0) {
      reason = "its answer is empty";
    } else {
      return;
    }
    throw new NotComparedException(
        reason
            + ". If an earlier step of the job fills its input, give the variables of a day that"
            + " has already run.");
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
