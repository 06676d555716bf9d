package io.hivetopn.benchmarks.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A table with one row for each value. All columns but the first are aligned to the right. */
public final class MarkdownTable<T> {
  private final List<String> headings = new ArrayList<>();
  private final List<Function<T, String>> cells = new ArrayList<>();

  public MarkdownTable<T> column(String heading, Function<T, String> cell) {
    headings.add(heading);
    cells.add(cell);
    return this;
  }

  public String render(List<T> rows) {
    return line(headings.stream())
        + "|---|"
        + "--:|".repeat(headings.size() - 1)
        + "\n"
        + rows.stream().map(row -> line(cells.stream().map(c -> c.apply(row)))).collect(joining());
  }

  private static String line(Stream<String> cells) {
    return cells.collect(joining(" | ", "| ", " |\n"));
  }
}
