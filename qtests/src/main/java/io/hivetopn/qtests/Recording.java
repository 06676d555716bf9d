package io.hivetopn.qtests;

import io.hivetopn.client.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines that a result leaves in a {@code .q.out} file. */
final class Recording {
  private static final String OURS = "TOPN_";

  private Recording() {}

  static List<String> rows(Result result, boolean sorted) {
    List<String> lines = new ArrayList<>();
    result.rows().forEach(row -> lines.add(RowText.recorded(row)));
    if (sorted) {
      Collections.sort(lines);
    }
    return lines;
  }

  static List<String> grep(Result result, Pattern pattern) {
    List<String> lines = linesMatching(result, pattern);
    return lines.isEmpty() ? Collections.singletonList("-- no line matches " + pattern) : lines;
  }

  static List<String> linesMatching(Result result, Pattern pattern) {
    List<String> lines = new ArrayList<>();
    for (List<@Nullable String> row : result.rows()) {
      String line = (row.size() == 1 ? Objects.toString(row.get(0)) : RowText.recorded(row)).trim();
      if (pattern.matcher(line).find()) {
        lines.add(line);
      }
    }
    return lines;
  }

  /**
   * Leaves out counters that are 0, so that a new counter changes only the files that it is about.
   */
  static String costs(Result jar, @Nullable Result unpruned) {
    long mapTasks = jar.total("GROUPED_INPUT_SPLITS");
    StringBuilder line = new StringBuilder(mapTasks == 0 ? "" : "map tasks " + mapTasks + ", ");
    line.append("shuffled ").append(jar.shuffledRows());
    if (unpruned != null) {
      line.append(", unpruned ").append(unpruned.shuffledRows());
    }
    jar.totals()
        .forEach(
            (name, value) -> {
              if (name.startsWith(OURS) && value != 0) {
                line.append(", ").append(name.substring(OURS.length())).append('=').append(value);
              }
            });
    return line.toString();
  }
}
