package io.hivetopn.qtests;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the {@code --!} lines before a statement ask of it. docs/testing.md describes each. */
final class Directives {
  enum Pruning {
    UNCHECKED,
    REQUIRED,
    FORBIDDEN
  }

  Pruning pruning = Pruning.UNCHECKED;
  boolean unordered;
  final Set<Need> needs = EnumSet.noneOf(Need.class);

  /** A query whose rows are the right ones. */
  @Nullable String oracle;

  /** The right rows, as {@link RowText#literal} writes them. */
  @Nullable List<String> rows;

  /** A part of the message with which the statement must fail; may be empty. */
  @Nullable String failure;

  @Nullable Pattern grep;

  /** Takes one directive: its name, and the rest of its line. */
  void add(String name, String argument) {
    String directive = (name + " " + argument).trim();
    if (directive.equals("pruned") && pruning == Pruning.UNCHECKED) {
      pruning = Pruning.REQUIRED;
    } else if (directive.equals("not pruned") && pruning == Pruning.UNCHECKED) {
      pruning = Pruning.FORBIDDEN;
    } else if (directive.equals("unordered")) {
      unordered = true;
    } else if (directive.equals("needs hive 4")) {
      needs.add(Need.HIVE_4);
    } else if (directive.equals("needs tez")) {
      needs.add(Need.TEZ);
    } else if (name.equals("oracle") && rows == null) {
      oracle = oracle == null ? argument : oracle + "\n" + argument;
    } else if (directive.equals("no rows") && oracle == null && rows == null) {
      rows = new ArrayList<>();
    } else if (name.equals("row") && oracle == null) {
      if (rows == null) {
        rows = new ArrayList<>();
      }
      rows.add(RowText.parseLiteral(argument));
    } else if (name.equals("fails") && failure == null) {
      failure = argument;
    } else if (name.equals("grep") && grep == null) {
      grep = Pattern.compile(argument);
    } else {
      throw new IllegalArgumentException(
          "'"
              + directive
              + "' is unknown, or contradicts an earlier directive. There are: pruned, not pruned, oracle SQL, row A | B, no rows, unordered, fails [TEXT], grep REGEX, needs hive 4, needs tez, modes [vector] [row].");
    }
    if (failure != null && (hasOwnAnswer() || pruning != Pruning.UNCHECKED || grep != null)) {
      throw new IllegalArgumentException(
          "A statement that fails has no rows or counters to check.");
    }
  }

  /** Whether the file, and not unpruned Hive, says which rows are right. */
  boolean hasOwnAnswer() {
    return oracle != null || rows != null;
  }
}
