package io.hivetopn.compare;

import java.util.function.Supplier;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** A job that stamps its rows with {@code current_timestamp} would never agree with itself. */
final class FixedClock {
  private FixedClock() {}

  /** Asks for the time once, and only if the query does. */
  static String in(String sql, Supplier<String> clock) {
    Syntax query = Syntax.of(sql);
    Edits edits = new Edits(query);
    String now = null;
    for (Tree call : query.all(HiveParser.TOK_FUNCTION)) {
      if (call.getChild(0).getText().equalsIgnoreCase("current_timestamp")) {
        now = now != null ? now : clock.get();
        edits.replace(call, "CAST('" + now + "' AS timestamp)");
      }
    }
    return edits.result();
  }
}
