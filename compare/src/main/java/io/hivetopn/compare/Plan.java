package io.hivetopn.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the jar says it would do to a query, read from {@code EXPLAIN FORMATTED}. */
final class Plan {
  private static final String JARS = "hive-topn";
  private static final String EFFECTS = "hive-topn effects:";

  private final List<String> lines = new ArrayList<>();
  private final Set<String> effects = new HashSet<>();

  Plan(String json) {
    try {
      read(new ObjectMapper().readTree(json));
    } catch (IOException e) {
      throw new NotComparedException(
          "the server's EXPLAIN FORMATTED is no JSON: " + e.getMessage());
    }
    if (effects.isEmpty() && !lines.isEmpty()) {
      throw new NotComparedException(
          "the server's jar is older than this command. Give it the jar of the same release.");
    }
  }

  /** For the user. None if the query has no shuffle before a limit or a window. */
  List<String> lines() {
    return lines;
  }

  Outcome forecast() {
    if (effects.contains("REMOVES")) {
      return Outcome.MAY_BE_SLOWER;
    } else if (effects.contains("PRUNES")) {
      return Outcome.PRUNED;
    } else if (effects.contains("SENDS_BLOCKS")) {
      return Outcome.IN_BLOCKS;
    } else if (effects.contains("VECTORIZES")) {
      return Outcome.VECTORIZED;
    } else if (effects.contains("REPLACES")) {
      return Outcome.REPLACED;
    } else if (effects.contains("CHANGES")) {
      return Outcome.CHANGED;
    }
    return lines.isEmpty() ? Outcome.NO_TOP_N : Outcome.UNCHANGED;
  }

  /** Whether the jar's counters will show any row that reaches it. */
  boolean countsRows() {
    return !effects.contains("UNCOUNTED")
        && (effects.contains("PRUNES")
            || effects.contains("REPLACES")
            || effects.contains("SENDS_BLOCKS"));
  }

  private void read(JsonNode node) {
    node.fields()
        .forEachRemaining(
            field -> {
              if (field.getKey().equals(EFFECTS)) {
                Collections.addAll(effects, field.getValue().asText().split(" "));
              } else if (field.getKey().startsWith(JARS) && field.getValue().isTextual()) {
                lines.add(field.getKey() + " " + field.getValue().asText());
              }
            });
    node.forEach(this::read);
  }
}
