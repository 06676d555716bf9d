package io.hivetopn.qtests;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What the {@code --!} lines before a statement ask of it. docs/testing.md describes each. */
final class Directives {
  enum Pruning {
    UNCHECKED,
    REQUIRED,
    FILTERED,
    SKIPS,
    FORBIDDEN
  }

  Pruning pruning = Pruning.UNCHECKED;

  /**
   * A part of the reason that a statement that is not pruned must be given; empty for no reason.
   */
  String reason = "";

  /** Parts of lines that the statement's plan must have. If there are any, it does not run. */
  final List<String> says = new ArrayList<>();

  /** Parts of lines that the plan must not have. */
  final List<String> neverSays = new ArrayList<>();

  boolean inBlocks;
  boolean stockIsWrong;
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
    } else if (directive.equals("filtered") && pruning == Pruning.UNCHECKED) {
      pruning = Pruning.FILTERED;
    } else if (directive.equals("skips") && pruning == Pruning.UNCHECKED) {
      pruning = Pruning.SKIPS;
    } else if (directive.matches("not pruned(: .+)?") && pruning == Pruning.UNCHECKED) {
      pruning = Pruning.FORBIDDEN;
      reason = StringUtils.substringAfter(directive, ": ");
    } else if (name.equals("says") && !argument.isEmpty()) {
      says.add(argument);
    } else if (directive.startsWith("never says ")) {
      neverSays.add(StringUtils.substringAfter(argument, " "));
    } else if (directive.equals("stock is wrong")) {
      stockIsWrong = true;
    } else if (directive.equals("in blocks")) {
      inBlocks = true;
    } else if (directive.equals("unordered")) {
      unordered = true;
    } else if (directive.equals("needs hive 4")) {
      needs.add(Need.HIVE_4);
    } else if (directive.equals("needs tez")) {
      needs.add(Need.TEZ);
    } else if (directive.equals("needs containers")) {
      needs.add(Need.CONTAINERS);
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
              + "' is unknown, or contradicts an earlier directive. There are: pruned, filtered, skips, in blocks, not pruned[: REASON], says TEXT, never says TEXT, stock is wrong, oracle SQL, row A | B, no rows, unordered, fails [TEXT], grep REGEX, needs hive 4, needs tez, needs containers, modes [vector] [row].");
    }
    if (isOnlyExplained()
        && (failure != null || hasOwnAnswer() || pruning != Pruning.UNCHECKED || stockIsWrong)) {
      throw new IllegalArgumentException(
          "A statement that is only explained has no rows or counters to check.");
    }
    if (failure != null && (hasOwnAnswer() || pruning != Pruning.UNCHECKED || grep != null)) {
      throw new IllegalArgumentException(
          "A statement that fails has no rows or counters to check.");
    }
  }

  boolean isOnlyExplained() {
    return !says.isEmpty() || !neverSays.isEmpty();
  }

  /** Whether the file, and not unpruned Hive, says which rows are right. */
  boolean hasOwnAnswer() {
    return oracle != null || rows != null;
  }
}
