package io.hivetopn.qtests.differential;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * The random decisions of a generator. Each has a name and depends only on that and the seed, so
 * one can be simplified without disturbing the others. A decision's first option is its simplest.
 */
final class Choices {
  private final long seed;
  private final String scope;
  private final Set<String> simplified;
  private final Set<String> simplifiable;

  /** The decisions that are named in {@code simplified} take their first option. */
  Choices(long seed, Set<String> simplified) {
    this(seed, "", simplified, new LinkedHashSet<>());
  }

  private Choices(long seed, String scope, Set<String> simplified, Set<String> simplifiable) {
    this.seed = seed;
    this.scope = scope;
    this.simplified = simplified;
    this.simplifiable = simplifiable;
  }

  Choices in(String innerScope) {
    return new Choices(seed, scope + innerScope + "/", simplified, simplifiable);
  }

  /** The same names with other outcomes. */
  Choices reseeded(long otherSeed) {
    return new Choices(otherSeed, scope, simplified, simplifiable);
  }

  int below(String name, int bound) {
    int drawn = draw(name, bound);
    return keeps(name, drawn > 0) ? drawn : 0;
  }

  boolean chance(String name, int percent) {
    return keeps(name, draw(name, 100) < percent);
  }

  /** Repeat an option to make it likelier. */
  @SafeVarargs
  final <T> T oneOf(String name, T... options) {
    T drawn = options[draw(name, options.length)];
    return keeps(name, !drawn.equals(options[0])) ? drawn : options[0];
  }

  /** Draws so many times, and drops repeats. Simplifying a draw leaves it out. */
  <T> List<T> some(String name, int draws, List<T> options) {
    Set<T> drawn = new LinkedHashSet<>();
    for (int i = 0; i < draws; i++) {
      if (keeps(name + i, true)) {
        drawn.add(options.get(draw(name + i, options.size())));
      }
    }
    return new ArrayList<>(drawn);
  }

  /** The names of the decisions so far that could be simpler, in the order they were made. */
  Set<String> simplifiable() {
    return simplifiable;
  }

  private boolean keeps(String name, boolean isComplex) {
    if (!isComplex || simplified.contains(scope + name)) {
      return false;
    }
    simplifiable.add(scope + name);
    return true;
  }

  private int draw(String name, int bound) {
    long mixedSeed = new SplittableRandom(seed).nextLong();
    return new SplittableRandom(mixedSeed + (scope + name).hashCode()).nextInt(bound);
  }
}
