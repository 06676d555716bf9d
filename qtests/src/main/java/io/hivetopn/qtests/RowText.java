package io.hivetopn.qtests;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A row on one line, such that different rows never look the same. */
final class RowText {
  private RowText() {}

  /** As in a {@code .q.out} file. */
  static String recorded(List<@Nullable String> row) {
    return row.stream().map(RowText::value).collect(Collectors.joining("\t"));
  }

  /** As in a {@code row} directive. */
  static String literal(List<@Nullable String> row) {
    return row.stream()
        .map(value -> value(value).replace("|", "\\|"))
        .collect(Collectors.joining(" | "));
  }

  /** Evens out the spaces around the bars of a {@code row} directive. */
  static String parseLiteral(String text) {
    return Arrays.stream(text.split("(?<!\\\\)\\|", -1))
        .map(String::trim)
        .collect(Collectors.joining(" | "));
  }

  private static String value(@Nullable String value) {
    if (value == null) {
      return "NULL";
    }
    if (value.equals("NULL")) {
      return "\\NULL";
    }
    return value
        .replace("\\", "\\\\")
        .replace("\t", "\\t")
        .replace("\n", "\\n")
        .replace("\r", "\\r");
  }
}
