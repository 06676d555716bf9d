package io.hivetopn.compare;

import java.util.Locale;
import java.util.function.Supplier;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** A job that stamps its rows with the time would never agree with itself. */
final class FixedClock {
  private FixedClock() {}

  /** Asks for the time once, and only if the query does. */
  static String in(String sql, Supplier<String> clock) {
    Syntax query = Syntax.of(sql);
    Edits edits = new Edits(query);
    String now = null;
    for (Tree call : query.all(HiveParser.TOK_FUNCTION)) {
      String constant = constantFor(call.getChild(0).getText().toLowerCase(Locale.ROOT));
      // With an argument, unix_timestamp converts it.
      if (!constant.isEmpty() && call.getChildCount() == 1) {
        now = now != null ? now : clock.get();
        edits.replace(call, constant.replace("?", "CAST('" + now + "' AS timestamp)"));
      }
    }
    return edits.result();
  }

  private static String constantFor(String function) {
    switch (function) {
      case "current_timestamp":
        return "?";
      case "current_date":
        return "CAST(? AS date)";
      case "unix_timestamp":
        return "unix_timestamp(?)";
      default:
        return "";
    }
  }
}
