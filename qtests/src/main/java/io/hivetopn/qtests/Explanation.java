package io.hivetopn.qtests;

import static java.util.stream.Collectors.toList;

import io.hivetopn.client.Session;
import java.util.List;
import java.util.regex.Pattern;

/** The jar's lines in the plan of a statement. */
final class Explanation {
  private static final String NOT_PRUNED = "hive-topn: not pruned: ";

  final List<String> lines;

  /** This form prints the default level without changing a setting. */
  Explanation(Session session, String sql) {
    lines =
        Recording.linesMatching(
            session.run("EXPLAIN VECTORIZATION " + sql), Pattern.compile("^hive-topn"));
  }

  void check(Directives directives) {
    directives.says.forEach(text -> require(says(text), "does not say '" + text + "'"));
    directives.neverSays.forEach(text -> require(!says(text), "says '" + text + "'"));
    require(!says("_col") && !says("reducesinkkey"), "has one of Hive's own names for a column");
  }

  /** An empty reason stands for none at all. */
  void checkNotPruned(String reason) {
    List<String> reasons =
        lines.stream().filter(line -> line.startsWith(NOT_PRUNED)).collect(toList());
    if (reason.isEmpty()) {
      require(reasons.isEmpty(), "has a reason, which belongs after '--! not pruned: '");
    } else {
      require(
          reasons.stream().anyMatch(line -> line.contains(reason)),
          "does not give the reason '" + reason + "'");
    }
  }

  private boolean says(String text) {
    return lines.stream().anyMatch(line -> line.contains(text));
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new AssertionError("The plan " + otherwise + ":\n  " + String.join("\n  ", lines));
    }
  }
}
