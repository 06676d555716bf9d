package io.hivetopn.compare;

import io.hivetopn.client.Console;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The numbers of a script's statements, by what became of them. */
final class Summary {
  private static final int DIFFERENCE = 1;
  private static final int INCOMPLETE = 3;

  private final Map<Outcome, List<String>> statements = new EnumMap<>(Outcome.class);

  void add(String number, Outcome outcome) {
    statements.computeIfAbsent(outcome, unused -> new ArrayList<>()).add(number);
  }

  void show(Console console) {
    console.answer(statements.isEmpty() ? "\nThe script has no query." : "\nSummary");
    statements.forEach(
        (outcome, numbers) ->
            console.answer("  " + outcome.title + ": " + String.join(", ", numbers)));
  }

  int exitCode() {
    if (statements.keySet().stream().anyMatch(Outcome::isDifference)) {
      return DIFFERENCE;
    }
    return statements.containsKey(Outcome.NOT_COMPARED) ? INCOMPLETE : 0;
  }
}
