package io.hivetopn.qtests;

/** The two ways in which Hive runs operators. */
enum Execution {
  VECTOR,
  ROW;

  static final String SETTING = "hive.vectorized.execution.enabled";

  String setStatement() {
    return "SET " + SETTING + "=" + (this == VECTOR);
  }
}
