package io.hivetopn.compare;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.regex.Pattern;

/** What the jar says it would do to a query. */
final class Plan {
  private static final Pattern JARS_LINE = Pattern.compile("hive-topn( \\w+)*: .*");
  private static final Pattern IS_OFF = Pattern.compile("hive-topn( \\w+)+: off: .*");
  private static final String NOT_PRUNED = "hive-topn: not pruned";

  private final List<String> lines;

  Plan(String explanation) {
    lines =
        Pattern.compile("\n")
            .splitAsStream(explanation)
            .map(String::trim)
            .filter(line -> JARS_LINE.matcher(line).matches())
            .collect(toList());
  }

  /** None if the query has no shuffle before a limit or a window. */
  List<String> lines() {
    return lines;
  }

  Outcome forecast() {
    if (lines.stream().noneMatch(Plan::isAChange)) {
      return lines.isEmpty() ? Outcome.NO_TOP_N : Outcome.UNCHANGED;
    }
    if (says("hive-topn removed: ")) {
      return Outcome.MAY_BE_SLOWER;
    }
    if (says("hive-topn: ") || says("hive-topn filter: ")) {
      return Outcome.PRUNED;
    }
    return says("hive-topn vectorized: ") ? Outcome.VECTORIZED : Outcome.CHANGED;
  }

  private boolean says(String start) {
    return lines.stream().anyMatch(line -> line.startsWith(start) && isAChange(line));
  }

  private static boolean isAChange(String line) {
    return !line.startsWith(NOT_PRUNED) && !IS_OFF.matcher(line).matches();
  }
}
