package io.hivetopn.qtests;

import io.hivetopn.client.Result;
import io.hivetopn.client.RowDifference;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What must hold whatever the recorded output says, so that regenerating cannot bless a fault. */
final class Checks {
  private static final int SAMPLE_ROWS = 10;
  private static final String FILTERED = "TOPN_FILTER_ROWS_DROPPED";

  private Checks() {}

  static List<String> literals(Result result) {
    return result.rows().stream().map(RowText::literal).collect(Collectors.toList());
  }

  static void sameRows(List<String> actual, List<String> right, boolean ordered) {
    List<String> missing = RowDifference.onlyIn(right, actual);
    List<String> extra = RowDifference.onlyIn(actual, right);
    if (!missing.isEmpty() || !extra.isEmpty()) {
      throw new AssertionError(
          "Wrong rows with the jar." + sample("missing", missing) + sample("extra", extra));
    }
    for (int i = 0; ordered && i < right.size(); i++) {
      if (!actual.get(i).equals(right.get(i))) {
        throw new AssertionError(
            "Wrong order with the jar: row "
                + (i + 1)
                + " is "
                + actual.get(i)
                + ", not "
                + right.get(i)
                + ". If the two tie, add '--! unordered'.");
      }
    }
  }

  private static String sample(String kind, List<String> rows) {
    return "\n"
        + rows.size()
        + " "
        + kind
        + rows.stream().limit(SAMPLE_ROWS).map(row -> "\n  " + row).collect(Collectors.joining());
  }

  static void pruning(Result result, Directives.Pruning pruning, long rowsLeftOut) {
    long seen =
        result.total("TOPN_ROWS_SEEN")
            + result.total("TOPN_SCAN_ROWS_SKIPPED")
            + result.total(FILTERED)
            + rowsLeftOut;
    long sent = result.total("TOPN_ROWS_SENT");
    if (pruning == Directives.Pruning.REQUIRED && sent >= seen) {
      throw new AssertionError(
          "Not pruned: the jar's sinks saw " + seen + " rows and sent " + sent + ".");
    }
    if (pruning == Directives.Pruning.SKIPS
        && rowsLeftOut == 0
        && Stream.of("PARTITIONS", "FILES", "ZONES")
            .allMatch(zones -> result.total("TOPN_SCAN_" + zones + "_SKIPPED") == 0)) {
      throw new AssertionError("Nothing skipped: every partition, file and zone was read.");
    }
    // Stricter than "dropped nothing": a sink that should not be there may be spared by the data.
    if (pruning == Directives.Pruning.FORBIDDEN && seen > 0) {
      throw new AssertionError("Must not be pruned, but the jar's sinks saw " + seen + " rows.");
    }
    if (pruning == Directives.Pruning.FORBIDDEN && result.totals().containsKey(FILTERED)) {
      throw new AssertionError("Must not be pruned, but a filter of the jar's has run.");
    }
    if (pruning == Directives.Pruning.FILTERED
        && result.total(FILTERED) + result.total("TOPN_SCAN_ROWS_SKIPPED") + rowsLeftOut == 0) {
      throw new AssertionError("Not filtered: no row was dropped before a sink.");
    }
    if (pruning == Directives.Pruning.FILTERED && !result.totals().containsKey(FILTERED)) {
      throw new AssertionError("Not filtered: no filter of the jar's has run.");
    }
  }
}
