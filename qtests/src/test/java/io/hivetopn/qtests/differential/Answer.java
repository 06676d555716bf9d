package io.hivetopn.qtests.differential;

import static java.util.stream.Collectors.joining;

import io.hivetopn.client.RowDifference;
import io.hivetopn.qtests.differential.Query.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows that an engine gave for a query, with one spelling for each value. */
final class Answer {
  private static final int SAMPLE_ROWS = 5;

  private final Query query;
  private final List<List<@Nullable String>> rows;

  Answer(Query query, List<List<@Nullable String>> rows) {
    this.query = query;
    this.rows = rows;
  }

  /**
   * Why ties cannot explain this answer, given one right answer and the rows to choose from.
   *
   * <p>Every right answer has the same places, each with the same keys. A place may hold any
   * candidate with those keys, and no candidate may hold two. Nothing else is open.
   */
  Optional<String> fault(Answer right, Answer candidates) {
    List<List<@Nullable String>> places = without(Role.PAYLOAD);
    List<List<@Nullable String>> rightPlaces = right.without(Role.PAYLOAD);
    String wrongPlaces =
        sample("missing", RowDifference.onlyIn(rightPlaces, places))
            + sample("extra", RowDifference.onlyIn(places, rightPlaces));
    if (!wrongPlaces.isEmpty()) {
      return Optional.of("Wrong " + Query.names(query.determined()) + "." + wrongPlaces);
    }
    if (query.isOrdered && !places.equals(rightPlaces)) {
      return Optional.of("The right keys in the wrong order.");
    }
    String invented =
        sample("such", RowDifference.onlyIn(without(Role.PLACE), candidates.without(Role.PLACE)));
    return invented.isEmpty()
        ? Optional.empty()
        : Optional.of("Keys and payload that no row has, or not so often." + invented);
  }

  private List<List<@Nullable String>> without(Role role) {
    List<List<@Nullable String>> projected = new ArrayList<>();
    for (List<@Nullable String> row : rows) {
      List<@Nullable String> values = new ArrayList<>();
      for (int i = 0; i < row.size(); i++) {
        Query.Output output = query.outputs.get(i);
        if (output.role != role) {
          values.add(row.get(i) == null ? null : output.type.canonical(row.get(i)));
        }
      }
      projected.add(values);
    }
    return projected;
  }

  private static String sample(String kind, List<List<@Nullable String>> rows) {
    return rows.isEmpty()
        ? ""
        : "\n"
            + rows.size()
            + " "
            + kind
            + ":"
            + rows.stream().limit(SAMPLE_ROWS).map(row -> "\n  " + row).collect(joining());
  }
}
