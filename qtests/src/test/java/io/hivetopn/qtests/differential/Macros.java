package io.hivetopn.qtests.differential;

import static java.util.Arrays.asList;

import java.util.List;

/** What both engines are given. One macro is not deterministic, but is always true. */
final class Macros {
  static final String PREFIX = "macro_";

  private Macros() {}

  static List<String> statements(Engine engine) {
    return engine == Engine.HIVE
        ? asList(
            "CREATE TEMPORARY MACRO macro_bucket(n int) n % 13",
            "CREATE TEMPORARY MACRO macro_lucky(n int) rand() < 2 AND macro_bucket(n) < 13",
            "CREATE TEMPORARY FUNCTION max_by AS 'io.hivetopn.udf.MaxBy'")
        : asList(
            "CREATE MACRO macro_bucket(n) AS n % 13",
            "CREATE MACRO macro_lucky(n) AS n IS NOT NULL");
  }
}
