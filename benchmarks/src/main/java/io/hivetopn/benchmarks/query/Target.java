package io.hivetopn.benchmarks.query;

/** How many times faster than stock Hive the jar is to be. */
public record Target(double atLeast, double aim) {
  /** With no aim beyond it. */
  public static Target of(double atLeast) {
    return new Target(atLeast, atLeast);
  }
}
