package io.hivetopn.compare;

import io.hivetopn.client.Console;
import io.hivetopn.client.StatementException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Goes through a script: sends what sets up the connection, compares queries, skips the rest. */
final class ScriptComparison {
  private static final int TITLE_WIDTH = 90;

  private final ReadOnlyConnection server;
  private final QueryComparison queries;
  private final Console console;
  private final Progress progress;
  private final Summary summary = new Summary();
  private String lastNumber = "";

  ScriptComparison(
      ReadOnlyConnection server, QueryComparison queries, Console console, Progress progress) {
    this.server = server;
    this.queries = queries;
    this.console = console;
    this.progress = progress;
  }

  Summary run(List<String> statements) {
    for (int i = 0; i < statements.size(); i++) {
      progress.reach(i + 1, statements.size());
      if (!goesOn(Integer.toString(i + 1), statements.get(i))) {
        console.answer("\nStopped, as the rest of the script may depend on that statement.");
        break;
      }
    }
    return summary;
  }

  /** A query that fails is only reported. After a failed USE or SET, any answer could mislead. */
  private boolean goesOn(String number, String statement) {
    try {
      take(number, statement);
      return true;
    } catch (NotComparedException e) {
      report(number, statement, () -> notCompared(String.valueOf(e.getMessage())));
      return !StringUtils.startsWithIgnoreCase(statement, "USE");
    } catch (StatementException e) {
      boolean setsUpTheJar = AllowList.command(statement) != null && statement.contains("topn");
      String advice = setsUpTheJar ? "\n " + Sides.ASK_FOR_THE_JAR : "";
      report(number, statement, () -> notCompared(e.reason() + advice));
      return false;
    }
  }

  private void take(String number, String statement) {
    if (AllowList.command(statement) != null) {
      if (AllowList.allows(statement, server.temporaryTables)) {
        server.run(statement);
      } else {
        report(number, statement, this::skipped);
      }
      return;
    }
    Syntax syntax = Syntax.of(new Variables(server).fillIn(statement));
    if (AllowList.changesOnlyTheConnection(syntax.root())) {
      server.run(syntax.sql());
      return;
    }
    List<String> inner = InnerQueries.of(syntax);
    compareAll(number, statement, syntax, inner);
    if (server.temporaryTables.areAllThatChanges(syntax)) {
      report(number, statement, () -> queries.changeTemporaryTable(syntax));
    } else if (inner.isEmpty()) {
      report(number, statement, this::skipped);
    }
  }

  private void compareAll(String number, String statement, Syntax syntax, List<String> inner) {
    if (!inner.isEmpty() && !syntax.all(HiveParser.TOK_TRANSFORM).isEmpty()) {
      throw new NotComparedException("it runs a script by TRANSFORM, which could write anywhere.");
    } else if (inner.size() == 1) {
      report(number, statement, () -> queries.compare(inner.get(0)));
    } else {
      for (int i = 0; i < inner.size(); i++) {
        String query = inner.get(i);
        report(number + "." + (i + 1), statement, () -> compareAlone(query));
      }
    }
  }

  private Outcome compareAlone(String branch) {
    console.answer(
        "  One INSERT of several. Rows that they share are pruned only if all allow it.");
    return queries.compare(branch);
  }

  private void report(String number, String statement, Supplier<Outcome> work) {
    // A statement that fills a temporary table is first compared, and then sent.
    if (!number.equals(lastNumber)) {
      console.answer("\n" + number + ". " + title(statement));
    }
    lastNumber = number;
    try {
      summary.add(number, work.get());
    } catch (NotComparedException e) {
      summary.add(number, notCompared(String.valueOf(e.getMessage())));
    } catch (StatementException e) {
      summary.add(number, notCompared(e.reason()));
    }
  }

  /** Before its variables are filled in, and a setting without its value: either may be secret. */
  private static String title(String statement) {
    String shown =
        AllowList.command(statement) == null
            ? statement
            : StringUtils.substringBefore(statement, "=");
    return StringUtils.abbreviate(StringUtils.normalizeSpace(shown), TITLE_WIDTH);
  }

  private Outcome skipped() {
    console.answer("  " + Outcome.SKIPPED.title + ".");
    return Outcome.SKIPPED;
  }

  private Outcome notCompared(String reason) {
    console.answer("  " + Outcome.NOT_COMPARED.title + ": " + reason);
    return Outcome.NOT_COMPARED;
  }
}
