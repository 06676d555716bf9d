package io.hivetopn.client;

import java.time.Duration;
import java.util.Locale;

/** A timed run of one query on stock Hive, another with the jar, and the table of their costs. */
public final class SideBySide {
  /**
   * Warming up costs stock Hive's own code well under a second, which is lost in a run this long.
   */
  private static final Duration NEEDS_NO_WARM_UP = Duration.ofSeconds(10);

  private final Result stock;
  private final Result jar;

  public SideBySide(Result stock, Result jar) {
    this.stock = stock;
    this.jar = jar;
  }

  /** Times a query that has just run with the jar, which paid for what the two sides share. */
  public static SideBySide afterWarmUp(Session session, String query) {
    Result stock = runStock(session, query);
    if (stock.elapsed().compareTo(NEEDS_NO_WARM_UP) < 0) {
      stock = runStock(session, query);
    }
    return new SideBySide(stock, session.run(query, Mode.JAR));
  }

  private static Result runStock(Session session, String query) {
    try {
      return session.run(query, Mode.STOCK);
    } catch (StatementException e) {
      throw new StatementException(
          query, "The query ran with the jar, but failed on stock Hive: " + e.reason(), e);
    }
  }

  public Result stock() {
    return stock;
  }

  public Result jar() {
    return jar;
  }

  /** Begins the table. */
  public void showTimes(Console console) {
    line(console, "", "stock", "with the jar", "stock / jar");
    line(
        console,
        "time",
        Console.seconds(stock),
        Console.seconds(jar),
        ratio(stock.elapsed().toNanos(), jar.elapsed().toNanos()));
  }

  public void showShuffles(Console console) {
    showCount(console, "shuffled rows", stock.shuffledRows(), jar.shuffledRows());
    showCount(console, "shuffled bytes", stock.shuffledBytes(), jar.shuffledBytes());
  }

  /** Adds a line for a counter, unless neither side has it. */
  public void showCounter(Console console, String label, String counter) {
    if (stock.totals().containsKey(counter) || jar.totals().containsKey(counter)) {
      showCount(console, label, stock.total(counter), jar.total(counter));
    }
  }

  private static void showCount(Console console, String label, long stock, long jar) {
    line(console, label, Console.number(stock), Console.number(jar), ratio(stock, jar));
  }

  private static void line(Console console, String label, String stock, String jar, String ratio) {
    console.answer(String.format("  %-14s %15s %15s %13s", label, stock, jar, ratio));
  }

  private static String ratio(long stock, long jar) {
    return jar == 0 ? "-" : String.format(Locale.ROOT, "%,.1fx", (double) stock / jar);
  }
}
