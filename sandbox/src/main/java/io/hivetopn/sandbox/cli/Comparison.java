package io.hivetopn.sandbox.cli;

import io.hivetopn.sandbox.Mode;
import io.hivetopn.sandbox.Result;
import io.hivetopn.sandbox.RowDifference;
import io.hivetopn.sandbox.Session;
import io.hivetopn.sandbox.Sql;
import io.hivetopn.sandbox.StatementException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Runs a query on stock Hive and with the jar, and shows the two side by side. */
final class Comparison {
  /**
   * Warming up costs stock Hive's own code well under a second, which is lost in a run this long.
   */
  private static final Duration NEEDS_NO_WARM_UP = Duration.ofSeconds(10);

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
    Result stock = runStock(statement);
    if (stock.elapsed().compareTo(NEEDS_NO_WARM_UP) < 0) {
      stock = runStock(statement);
    }
    Result jar = session.run(statement, Mode.JAR);
    jar.warnings().forEach(console::note);
    showCosts(stock, jar);
    showRows(stock.rows(), jar.rows(), Sql.isOrdered(statement));
    console.answer("");
  }

  private Result runStock(String query) {
    try {
      return session.run(query, Mode.STOCK);
    } catch (StatementException e) {
      throw new StatementException(
          query, "The query ran with the jar, but failed on stock Hive: " + e.reason(), e);
    }
  }

  private void showCosts(Result stock, Result jar) {
    line("", "stock", "with the jar", "stock / jar");
    line(
        "time",
        Console.seconds(stock),
        Console.seconds(jar),
        ratio(stock.elapsed().toNanos(), jar.elapsed().toNanos()));
    line("shuffled rows", stock.shuffledRows(), jar.shuffledRows());
    line("shuffled bytes", stock.shuffledBytes(), jar.shuffledBytes());
  }

  private void line(String label, long stock, long jar) {
    line(label, Console.number(stock), Console.number(jar), ratio(stock, jar));
  }

  private void line(String label, String stock, String jar, String ratio) {
    console.answer(String.format("  %-14s %15s %15s %13s", label, stock, jar, ratio));
  }

  private static String ratio(long stock, long jar) {
    return jar == 0 ? "-" : String.format(Locale.ROOT, "%,.1fx", (double) stock / jar);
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
