package io.hivetopn.qtests;

import io.hivetopn.sandbox.Mode;
import io.hivetopn.sandbox.Result;
import io.hivetopn.sandbox.Session;
import io.hivetopn.sandbox.Sql;
import io.hivetopn.sandbox.StatementException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Runs a {@code .q} file on a session, checks each answer, and writes the text of its output. */
public final class QFileRunner {
  private final Session session;
  private final QFile file;
  private final List<String> output = new ArrayList<>();

  private QFileRunner(Session session, QFile file) {
    this.session = session;
    this.file = file;
  }

  /**
   * Returns the text for the {@code .q.out} file.
   *
   * @throws AssertionError with each wrong answer, unmet directive and unexpected failure
   */
  public static String run(Session session, QFile file) {
    QFileRunner runner = new QFileRunner(session, file);
    List<AssertionError> faults = new ArrayList<>();
    for (Step step : file.steps) {
      try {
        runner.step(step);
      } catch (AssertionError fault) {
        faults.add(fault);
      }
    }
    if (!faults.isEmpty()) {
      String all = faults.stream().map(Throwable::getMessage).collect(Collectors.joining("\n\n"));
      throw new AssertionError(all, faults.get(0));
    }
    return String.join("\n", runner.output);
  }

  private void step(Step step) {
    output.add(step.sql + ";");
    if (!step.directives.needs.stream().allMatch(need -> need.isMetBy(session))) {
      output.add("-- skipped");
    } else if (step.executions.isEmpty() || !isRepeatable(step.sql)) {
      Outcome outcome = attempt(step, "");
      output.addAll(outcome.answer);
      output.addAll(outcome.costs);
    } else {
      inEachMode(step);
    }
    output.add("");
  }

  private static boolean isRepeatable(String sql) {
    return Sql.looksLikeQuery(sql) || StringUtils.startsWithIgnoreCase(sql, "EXPLAIN");
  }

  /** Records the answer once, unless the modes differ in it. */
  private void inEachMode(Step step) {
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
    Checks.pruning(result, directives.pruning);

    if (directives.grep != null) {
      outcome.answer.addAll(Recording.matchingLines(result, directives.grep));
    } else {
      boolean hasAnswer = isQuery || directives.hasOwnAnswer();
      boolean sorted = directives.unordered || (file.sortsResults && hasAnswer && !ordered);
      outcome.answer.addAll(Recording.rows(result, sorted));
    }
    if (!result.counters().isEmpty()) {
      outcome.costs.add("-- " + outcome.label + Recording.costs(result, unpruned));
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

    Outcome(String label) {
      this.label = label;
    }
  }
}
