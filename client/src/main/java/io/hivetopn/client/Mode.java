package io.hivetopn.client;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Who prunes a statement. A mode only takes pruning away, so a session's own settings hold. */
public enum Mode {
  /** The session as it is: with the jar's hook, unless a statement has unset it. */
  JAR,
  /** Without the jar's hook. */
  STOCK,
  /** Without the jar's hook, and with Hive's own pruning off. */
  UNPRUNED;

  /** The setting that lists a session's hooks. */
  public static final String HOOKS_SETTING = "hive.semantic.analyzer.hook";

  /** The jar's hook. */
  public static final String HOOK = "io.hivetopn.TopNHook";

  /** The settings to override for one statement, given the value of {@link #HOOKS_SETTING}. */
  public Map<String, String> overrides(String hooks) {
    Map<String, String> overrides = new LinkedHashMap<>();
    if (this != JAR) {
      overrides.put(
          HOOKS_SETTING,
          Arrays.stream(hooks.split(","))
              .filter(hook -> !hook.trim().equals(HOOK))
              .collect(Collectors.joining(",")));
    }
    if (this == UNPRUNED) {
      overrides.put("hive.limit.pushdown.memory.usage", "0");
      overrides.put("hive.optimize.topnkey", "false");
    }
    return overrides;
  }
}
