package io.hivetopn.qtests.differential;

import io.hivetopn.client.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** Compares the rows that reach each shuffle, and the aggregations, with stock Hive's. */
final class Effort {
  private static final int MANY_TIMES = 5;

  /** A filter lets a batch pass before it has a cutoff, in each of up to three tasks. */
  private static final long SLACK_ROWS = 3 * 1024;

  private Effort() {}

  static boolean isWorthComparing(Result jar) {
    return counts(jar).values().stream().anyMatch(rows -> rows > SLACK_ROWS);
  }

  /** The counters in which the jar has many times more; empty if there are none. */
  static String excess(Result jar, Result stock) {
    Map<String, Long> ofStock = counts(stock);
    List<String> excess = new ArrayList<>();
    counts(jar)
        .forEach(
            (name, rows) -> {
              long stockRows = ofStock.getOrDefault(name, rows);
              if (rows > Math.max(MANY_TIMES * stockRows, stockRows + SLACK_ROWS)) {
                excess.add(name + " is " + rows + ", and " + stockRows + " in stock Hive");
              }
            });
    return String.join("; ", excess);
  }

  private static Map<String, Long> counts(Result result) {
    Map<String, Long> counts = new TreeMap<>(result.counters());
    counts
        .keySet()
        .removeIf(
            name ->
                !StringUtils.startsWithAny(
                    name, Result.ROWS_AGGREGATED, "RECORDS_OUT_INTERMEDIATE"));
    return counts;
  }
}
