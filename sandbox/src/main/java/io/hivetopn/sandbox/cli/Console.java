package io.hivetopn.sandbox.cli;

import io.hivetopn.sandbox.Result;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Answers go to standard output and all else to standard error, so that a pipe gets only answers.
 */
final class Console {
  private final PrintWriter out;
  private final PrintWriter err;

  Console(PrintWriter out, PrintWriter err) {
    this.out = out;
    this.err = err;
  }

  void answer(String line) {
    out.println(line);
    out.flush();
  }

  void note(String line) {
    err.println(line);
    err.flush();
  }

  void show(Result result) {
    result.warnings().forEach(this::note);
    result.rows().forEach(row -> out.println(text(row)));
    out.flush();
    if (!result.counters().isEmpty()) {
      note("-- " + seconds(result) + ", " + count(result.shuffledRows()) + " shuffled");
    }
  }

  static String text(List<@Nullable String> row) {
    return row.stream()
        .map(value -> Objects.toString(value, "NULL"))
        .collect(Collectors.joining("\t"));
  }

  static String seconds(Result result) {
    return String.format(Locale.ROOT, "%.2f s", result.elapsed().toMillis() / 1000.0);
  }

  static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  static String count(long rows) {
    return number(rows) + (rows == 1 ? " row" : " rows");
  }
}
