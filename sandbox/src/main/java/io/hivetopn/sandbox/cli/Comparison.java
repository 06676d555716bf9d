package io.hivetopn.sandbox.cli;

import io.hivetopn.client.Console;
import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.RowDifference;
import io.hivetopn.client.Session;
import io.hivetopn.client.SideBySide;
import io.hivetopn.client.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a query on stock Hive and with the jar, and shows the two side by side. */
final class Comparison {
  private static final int SAMPLE_ROWS = 5;

  private final Session session;
  private final Console console;

  Comparison(Session session, Console console) {
    this.session = session;
    this.console = console;
  }

  /** Compares a query. Any other statement runs once, with the jar. */
  void run(String statement) {
    if (Sql.looksLikeQuery(statement)) {
      console.answer(statement + ";");
    }
    // For a query this is the warm-up, which also pays for what the two sides share.
    Result first = session.run(statement, Mode.JAR);
    if (!Sql.isQuery(statement, first)) {
      console.show(first);
      return;
    }
    afterWarmUp(statement);
  }

  void afterWarmUp(String statement) {
    SideBySide sides = SideBySide.afterWarmUp(session, statement);
    sides.jar().warnings().forEach(console::note);
    sides.showTimes(console);
    sides.showShuffles(console);
    showRows(sides.stock().rows(), sides.jar().rows(), Sql.isOrdered(statement));
    console.answer("");
  }

  private void showRows(
      List<List<@Nullable String>> stock, List<List<@Nullable String>> jar, boolean ordered) {
    List<List<@Nullable String>> onlyStock = RowDifference.onlyIn(stock, jar);
    List<List<@Nullable String>> onlyJar = RowDifference.onlyIn(jar, stock);
    if (onlyStock.isEmpty() && onlyJar.isEmpty()) {
      String order =
          ordered && !stock.equals(jar) ? ", in another order (rows that tie may come in any)" : "";
      console.answer("  Same answer: " + Console.count(jar.size()) + order + ".");
      return;
    }
    console.answer(
        "  DIFFERENT answers: "
            + Console.count(stock.size())
            + " from stock, "
            + Console.count(jar.size())
            + " with the jar.");
    sample("Only from stock", onlyStock);
    sample("Only with the jar", onlyJar);
    console.answer("  A limit or row_number() that cuts through ties has several right answers.");
    console.answer("  To rule that out, add a unique column to the ORDER BY.");
  }

  private void sample(String title, List<List<@Nullable String>> rows) {
    if (!rows.isEmpty()) {
      console.answer(
          "  "
              + title
              + ", "
              + Console.count(rows.size())
              + (rows.size() > SAMPLE_ROWS ? ", such as:" : ":"));
      rows.stream().limit(SAMPLE_ROWS).forEach(row -> console.answer("    " + Console.text(row)));
    }
  }
}
