package io.hivetopn.qtests;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.RowDifference;
import io.hivetopn.client.Session;
import io.hivetopn.client.Sql;
import io.hivetopn.client.StatementException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Runs a {@code .q} file on a session, checks each answer, and writes the text of its output. */
public final class QFileRunner {
  private final Session session;
  private final QFile file;

  /** Plans, and the faults of stock Hive, differ between versions and engines. */
  private final boolean isAsRecorded;

  private final List<String> output = new ArrayList<>();

  private QFileRunner(Session session, QFile file, boolean isAsRecorded) {
    this.isAsRecorded = isAsRecorded;
    this.session = session;
    this.file = file;
  }

  /**
   * Returns the text for the {@code .q.out} file.
   *
   * @throws AssertionError with each wrong answer, unmet directive and unexpected failure
   */
  public static String run(Session session, QFile file) {
    return new QFileRunner(session, file, true).run();
  }

  /** Checks only what holds on every version of Hive, and on every engine. */
  static String check(Session session, QFile file) {
    return new QFileRunner(session, file, false).run();
  }

  private String run() {
    List<AssertionError> faults = new ArrayList<>();
    for (Step step : file.steps) {
      try {
        step(step);
      } catch (AssertionError fault) {
        faults.add(fault);
      }
    }
    if (!faults.isEmpty()) {
      String all = faults.stream().map(Throwable::getMessage).collect(Collectors.joining("\n\n"));
      throw new AssertionError(all, faults.get(0));
    }
    return String.join("\n", output);
  }

  private void step(Step step) {
    output.add(step.sql + ";");
    Directives directives = step.directives;
    if (!directives.needs.stream().allMatch(need -> need.isMetBy(session))) {
      output.add("-- skipped");
    } else {
      boolean runsOnce = step.executions.isEmpty() || !isRepeatable(step.sql);
      List<Outcome> outcomes =
          runsOnce ? Collections.singletonList(attempt(step, "")) : inEachMode(step);
      if (directives.stockIsWrong
          && isAsRecorded
          && outcomes.stream().noneMatch(outcome -> outcome.stockIsWrong)) {
        throw new AssertionError("Stock Hive is right after all.\nin: " + step.sql);
      }
      record(outcomes);
    }
    output.add("");
  }

  private static boolean isRepeatable(String sql) {
    return Sql.looksLikeQuery(sql) || StringUtils.startsWithIgnoreCase(sql, "EXPLAIN");
  }

  private List<Outcome> inEachMode(Step step) {
    String ownSetting = session.run("SET " + Execution.SETTING).rows().get(0).get(0);
    List<Outcome> outcomes = new ArrayList<>();
    try {
      for (Execution execution : step.executions) {
        session.run(execution.setStatement());
        outcomes.add(attempt(step, execution.name().toLowerCase(Locale.ROOT) + ": "));
      }
    } finally {
      session.run("SET " + ownSetting);
    }
    return outcomes;
  }

  /** Records the answer once, unless the modes differ in it. */
  private void record(List<Outcome> outcomes) {
    if (outcomes.stream().map(outcome -> outcome.answer).distinct().count() == 1) {
      output.addAll(outcomes.get(0).answer);
    } else {
      for (Outcome outcome : outcomes) {
        output.add("-- " + outcome.label.trim());
        output.addAll(outcome.answer);
      }
    }
    outcomes.forEach(outcome -> output.addAll(outcome.costs));
  }

  private Outcome attempt(Step step, String label) {
    Outcome outcome = new Outcome(label);
    try {
      if (step.directives.failure != null) {
        expectFailure(step.sql, step.directives.failure, outcome);
      } else if (step.directives.isOnlyExplained()) {
        Explanation plan = new Explanation(session, step.sql);
        plan.check(step.directives);
        outcome.answer.addAll(plan.lines);
      } else {
        expectResult(step, outcome);
      }
      return outcome;
    } catch (AssertionError e) {
      throw new AssertionError(label + e.getMessage() + "\nin: " + step.sql, e);
    } catch (StatementException e) {
      throw new AssertionError(label + e.getMessage(), e);
    }
  }

  private void expectFailure(String sql, String text, Outcome outcome) {
    try {
      session.run(sql);
    } catch (StatementException e) {
      if (!e.reason().contains(text)) {
        throw new AssertionError(
            "Expected a failure with '" + text + "', but got: " + e.reason(), e);
      }
      outcome.answer.add("-- fails: " + e.reason().replace("\n", "\n-- "));
      return;
    }
    throw new AssertionError("Expected a failure, but the statement ran.");
  }

  private void expectResult(Step step, Outcome outcome) {
    Directives directives = step.directives;
    if (directives.pruning == Directives.Pruning.FORBIDDEN && isAsRecorded) {
      new Explanation(session, step.sql).checkNotPruned(directives.reason);
    }
    Result result = session.run(step.sql);
    boolean isQuery = Sql.isQuery(step.sql, result);
    boolean ordered = isQuery && Sql.isOrdered(step.sql) && !directives.unordered;
    List<String> rows = Checks.literals(result);
    Result unpruned = null;
    if (directives.rows != null) {
      Checks.sameRows(rows, directives.rows, ordered);
    } else if (directives.oracle != null) {
      Checks.sameRows(
          rows,
          Checks.literals(runUnpruned(StringUtils.removeEnd(directives.oracle, ";"))),
          ordered);
    } else if (isQuery) {
      unpruned = runUnpruned(step.sql);
      Checks.sameRows(rows, Checks.literals(unpruned), ordered);
    }
    Checks.pruning(result, directives.pruning, rowsLeftOutOfSplits(step, result));
    if (directives.inBlocks && result.total("TOPN_BLOCKS_SENT") == 0 && Need.TEZ.isMetBy(session)) {
      throw new AssertionError("No sink has sent a block.");
    }
    outcome.stockIsWrong = directives.stockIsWrong && isAsRecorded && stockDiffers(step.sql, rows);

    if (directives.grep != null) {
      outcome.answer.addAll(Recording.grep(result, directives.grep));
    } else {
      boolean hasAnswer = isQuery || directives.hasOwnAnswer();
      boolean sorted = directives.unordered || (file.sortsResults && hasAnswer && !ordered);
      outcome.answer.addAll(Recording.rows(result, sorted));
    }
    if (file.recordsCosts && !result.counters().isEmpty()) {
      outcome.costs.add("-- " + outcome.label + Recording.costs(result, unpruned));
    }
  }

  /** On LLAP no counter says so, but Hive counts the rows that it reads. */
  private long rowsLeftOutOfSplits(Step step, Result result) {
    Directives.Pruning pruning = step.directives.pruning;
    if (pruning == Directives.Pruning.UNCHECKED
        || pruning == Directives.Pruning.FORBIDDEN
        || isAsRecorded
        || !isRepeatable(step.sql)
        || Need.CONTAINERS.isMetBy(session)) {
      return 0;
    }
    // A first pass reads them twice.
    return Math.max(0, runUnpruned(step.sql).total("RECORDS_IN") - result.total("RECORDS_IN"));
  }

  private boolean stockDiffers(String query, List<String> rightRows) {
    try {
      List<String> rows = Checks.literals(session.run(query, Mode.STOCK));
      return rows.size() != rightRows.size() || !RowDifference.onlyIn(rows, rightRows).isEmpty();
    } catch (StatementException e) {
      return true;
    }
  }

  private Result runUnpruned(String query) {
    try {
      return session.run(query, Mode.UNPRUNED);
    } catch (StatementException e) {
      throw new AssertionError(
          "The query ran with the jar, but its oracle failed: " + e.reason(), e);
    }
  }

  /** The lines that one run of a statement leaves. */
  private static final class Outcome {
    final String label;
    final List<String> answer = new ArrayList<>();
    final List<String> costs = new ArrayList<>();
    boolean stockIsWrong;

    Outcome(String label) {
      this.label = label;
    }
  }
}
