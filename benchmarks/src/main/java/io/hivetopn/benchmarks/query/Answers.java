package io.hivetopn.benchmarks.query;

import io.hivetopn.client.Result;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Checks every answer to one case, at one size, against the first. The order of rows counts. */
final class Answers {
  private final Case asked;
  private final long size;
  private @Nullable Contender first;
  private List<List<String>> expected = List.of();

  Answers(Case asked, long size) {
    this.asked = asked;
    this.size = size;
  }

  /** Returns what is wrong with the answer, if anything. */
  Optional<String> check(Contender contender, Result result) {
    if (contender == Contender.FLOOR) {
      return checkFloor(result);
    }
    List<List<String>> rows = comparable(result, asked.query(contender).checkedColumns());
    if (first == null) {
      first = contender;
      expected = rows;
    }
    for (int row = 0; row < Math.max(rows.size(), expected.size()); row++) {
      if (!text(rows, row).equals(text(expected, row))) {
        return Optional.of(
            "the answers disagree in row %s: %s has %s, and %s has %s"
                .formatted(row + 1, first, text(expected, row), contender, text(rows, row)));
      }
    }
    return Optional.empty();
  }

  /** A floor that the files' statistics had answered would read a row group at most. */
  private Optional<String> checkFloor(Result result) {
    long read = result.total("RECORDS_IN");
    return read > size / 2 && result.rows().isEmpty() && result.shuffledRows() == 0
        ? Optional.empty()
        : Optional.of(
            "the floor is no plain scan: it read %s rows, shuffled %s and returned %s"
                .formatted(read, result.shuffledRows(), result.rows().size()));
  }

  private static String text(List<List<String>> rows, int row) {
    return row < rows.size() ? rows.get(row).toString() : "no row";
  }

  private static List<List<String>> comparable(Result result, int columns) {
    return result.rows().stream()
        .map(row -> row.stream().limit(columns).map(Answers::comparable).toList())
        .toList();
  }

  /** DuckDB pads a decimal to its scale, and Hive does not. */
  private static String comparable(@Nullable String value) {
    return value != null && NumberUtils.isParsable(value)
        ? new BigDecimal(value).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }
}
