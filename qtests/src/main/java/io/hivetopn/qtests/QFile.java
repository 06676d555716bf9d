package io.hivetopn.qtests;

import io.hivetopn.client.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A parsed {@code .q} file: statements, and the directives that stand before them. */
public final class QFile {
  private static final Pattern DIRECTIVE = Pattern.compile("\\s*--!\\s*(\\S*)\\s*(.*)");
  private static final Pattern SORT = Pattern.compile("(?m)^--\\s*SORT_QUERY_RESULTS\\s*$");

  private static final Pattern NO_COSTS = Pattern.compile("(?m)^--\\s*NO_COSTS\\s*$");

  final List<Step> steps = new ArrayList<>();
  final boolean sortsResults;
  final boolean recordsCosts;

  /** What has been read since the last step. */
  private final StringBuilder sql = new StringBuilder();

  private Directives directives = new Directives();
  private boolean awaitsStatement;
  private List<Execution> executions = new ArrayList<>();

  private QFile(String text) {
    sortsResults = SORT.matcher(text).find();
    recordsCosts = !NO_COSTS.matcher(text).find();
  }

  /**
   * Parses the text of a file.
   *
   * @throws IllegalArgumentException if a directive is unknown or misplaced
   */
  public static QFile parse(String text) {
    QFile file = new QFile(text);
    String[] lines = text.split("\r?\n", -1);
    for (int i = 0; i < lines.length; i++) {
      try {
        file.read(lines[i]);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException("Line " + (i + 1) + ": " + e.getMessage(), e);
      }
    }
    file.takeStatements();
    if (file.awaitsStatement) {
      throw new IllegalArgumentException(
          "The last directive has no statement. A directive stands before its statement.");
    }
    return file;
  }

  private void read(String line) {
    Matcher directive = DIRECTIVE.matcher(line);
    if (!directive.matches()) {
      sql.append(line).append('\n');
      return;
    }
    if (Sql.split(sql + "x").size() == Sql.split(sql.toString()).size()) {
      throw new IllegalArgumentException(
          "A directive is inside a statement. Is a semicolon missing above it?");
    }
    takeStatements();
    if (directive.group(1).equals("modes")) {
      executions = executions(directive.group(2));
    } else {
      directives.add(directive.group(1), directive.group(2).trim());
      awaitsStatement = true;
    }
  }

  private void takeStatements() {
    for (String statement : Sql.split(sql.toString())) {
      steps.add(new Step(statement, directives, executions));
      directives = new Directives();
      awaitsStatement = false;
    }
    sql.setLength(0);
  }

  private static List<Execution> executions(String names) {
    List<Execution> executions = new ArrayList<>();
    for (String name : StringUtils.split(names)) {
      if (!name.matches("vector|row")) {
        throw new IllegalArgumentException("The modes are vector and row, not '" + name + "'.");
      }
      executions.add(Execution.valueOf(name.toUpperCase(Locale.ROOT)));
    }
    return executions;
  }
}
