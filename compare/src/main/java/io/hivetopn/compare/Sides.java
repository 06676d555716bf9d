package io.hivetopn.compare;

import io.hivetopn.client.JdbcSession;
import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.client.StatementException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs a query with the jar or without. It switches by {@code topn.enabled}, because under
 * authorization nobody may change the list of hooks.
 */
final class Sides implements Session {
  private static final String ASK_FOR_SETTINGS =
      "add topn\\..*|hive\\.query\\.results\\.cache\\.enabled to"
          + " hive.security.authorization.sqlstd.confwhitelist.append";
  static final String ASK_FOR_THE_JAR =
      " Under Ranger or SQL-standard authorization no user may set the hook: ask an administrator"
          + " to install the jar for the whole server, with topn.enabled=false, and to "
          + ASK_FOR_SETTINGS
          + ".";

  private final ReadOnlyConnection server;
  private final @Nullable String jar;
  private final Progress progress;

  Sides(ReadOnlyConnection server, @Nullable String jar, Progress progress) {
    this.server = server;
    this.jar = jar;
    this.progress = progress;
  }

  /** Call before each query of a script, whose own statements may have undone this. */
  void prepare() {
    String hooks = server.setting(Mode.HOOKS_SETTING).orElse("");
    if (!hooks.contains(Mode.HOOK)) {
      addJar(hooks);
    }
    set("topn.enabled", "true");
    set("topn.dry.run", "false");
    // The second side would get the answer of the first.
    set("hive.query.results.cache.enabled", "false");
    set(JdbcSession.COUNTERS_SETTING, "true");
  }

  private void addJar(String hooks) {
    if (jar == null) {
      throw new IllegalArgumentException(
          "The server has not set the jar's hook. Give --jar with the jar's path on the server."
              + ASK_FOR_THE_JAR);
    }
    try {
      server.run("ADD JAR " + jar);
      server.run(
          "SET " + Mode.HOOKS_SETTING + "=" + StringUtils.stripStart(hooks + "," + Mode.HOOK, ","));
    } catch (StatementException e) {
      throw new IllegalArgumentException(
          "The server did not take the jar "
              + jar
              + ". Give --jar a path on the server or an hdfs:// URL."
              + ASK_FOR_THE_JAR
              + " The server said: "
              + e.reason(),
          e);
    }
  }

  @Override
  public Result run(String query, Mode mode) {
    return on(mode, title(mode), () -> server.run(query));
  }

  /** Runs a query for its costs, and leaves its rows on the server. */
  Result time(String query, Mode mode) {
    return on(mode, title(mode) + ", for the times", () -> server.runWithoutFetching(query));
  }

  private Result on(Mode mode, String title, Supplier<Result> query) {
    set("topn.enabled", Boolean.toString(mode == Mode.JAR));
    Map<String, String> overrides = mode.overrides("");
    overrides.remove(Mode.HOOKS_SETTING);
    Map<String, String> own = new HashMap<>();
    // Hive 3.1 lacks one of them.
    overrides.keySet().forEach(name -> server.setting(name).ifPresent(was -> own.put(name, was)));
    try {
      own.keySet().forEach(name -> server.run("SET " + name + "=" + overrides.get(name)));
      return progress.during(title, query);
    } finally {
      own.forEach(this::set);
    }
  }

  private static String title(Mode mode) {
    if (mode == Mode.JAR) {
      return "with the jar";
    }
    return mode == Mode.STOCK ? "on stock Hive" : "with Hive's own Top-N off";
  }

  private void set(String name, String value) {
    try {
      server.run("SET " + name + "=" + value);
    } catch (StatementException e) {
      throw new IllegalArgumentException(
          "The comparison has to set "
              + name
              + ". Under Ranger or SQL-standard authorization, ask an administrator to "
              + ASK_FOR_SETTINGS
              + ". The server said: "
              + e.reason(),
          e);
    }
  }

  /** The connection is its opener's to close. */
  @Override
  public void close() {}
}
