package io.hivetopn.qtests.differential;

import java.sql.SQLException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Takes back the decisions behind a failing case, one at a time, while it still fails. */
final class Shrinker {
  /** An attempt takes about a second, and more if it loads a table. */
  private static final int MAX_ATTEMPTS = 45;

  private Shrinker() {}

  static Case shrink(Case failing, Verdict.Kind kind, Judge judge) throws SQLException {
    Case smallest = failing;
    Set<String> tried = new HashSet<>();
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      Optional<String> decision = smallest.simplifiable().stream().filter(tried::add).findFirst();
      if (!decision.isPresent()) {
        break;
      }
      Case smaller = smallest.simplify(decision.get());
      if (judge.judge(smaller).kind == kind) {
        smallest = smaller;
      }
    }
    return smallest;
  }
}
