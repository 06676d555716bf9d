package io.hivetopn.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Answers go to standard output and all else to standard error, so that a pipe gets only answers.
 */
public final class Console {
  private final PrintWriter out;
  private final PrintWriter err;

  public Console(PrintWriter out, PrintWriter err) {
    this.out = out;
    this.err = err;
  }

  /** Text is UTF-8 whatever the locale, as in a script. */
  public static PrintWriter utf8(OutputStream stream) {
    return new PrintWriter(new OutputStreamWriter(stream, UTF_8));
  }

  public void answer(String line) {
    out.println(line);
    out.flush();
  }

  public void note(String line) {
    err.println(line);
    err.flush();
  }

  public void show(Result result) {
    result.warnings().forEach(this::note);
    result.rows().forEach(row -> out.println(text(row)));
    out.flush();
    if (!result.counters().isEmpty()) {
      note("-- " + seconds(result) + ", " + count(result.shuffledRows()) + " shuffled");
    }
  }

  public static String text(List<@Nullable String> row) {
    return row.stream()
        .map(value -> Objects.toString(value, "NULL"))
        .collect(Collectors.joining("\t"));
  }

  public static String seconds(Result result) {
    return String.format(Locale.ROOT, "%.2f s", result.elapsed().toMillis() / 1000.0);
  }

  public static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  public static String count(long rows) {
    return number(rows) + (rows == 1 ? " row" : " rows");
  }
}
