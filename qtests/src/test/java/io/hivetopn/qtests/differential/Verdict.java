package io.hivetopn.qtests.differential;

import java.util.Map;

/** What became of one case. */
final class Verdict {
  enum Kind {
    RIGHT,
    /** Right, but with many times the rows of stock Hive, which is right too. */
    WASTEFUL,
    /** Unpruned Hive differs from DuckDB, and the jar adds nothing to that. */
    HIVE_WRONG,
    /** The query fails, and does so unpruned or in stock Hive's compiler too. */
    HIVE_FAILS,
    JAR_WRONG,
    JAR_FAILS
  }

  final Kind kind;
  final String reason;

  /** Of the run with the jar; empty if that failed. */
  final Map<String, Long> counters;

  /** The jar's lines of the plan; empty unless the answer is right. */
  final String plan;

  Verdict(Kind kind, String reason, Map<String, Long> counters) {
    this(kind, reason, counters, "");
  }

  Verdict(Kind kind, String reason, Map<String, Long> counters, String plan) {
    this.plan = plan;
    this.kind = kind;
    this.reason = reason;
    this.counters = counters;
  }

  boolean blamesJar() {
    return kind == Kind.JAR_WRONG || kind == Kind.JAR_FAILS;
  }
}
