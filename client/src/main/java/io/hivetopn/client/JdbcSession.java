package io.hivetopn.client;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.hive.jdbc.HiveStatement;
import org.jspecify.annotations.Nullable;

/** A connection to HiveServer2. Counters come from the query's log, as Beeline shows them. */
public final class JdbcSession implements Session {
  /** Makes Tez write its counters to a query's log. */
  public static final String COUNTERS_SETTING = "hive.tez.exec.print.summary";

  private static final Pattern COUNTER = Pattern.compile(" {3}(\\w+): (\\d+)$");

  private final Connection connection;
  private volatile @Nullable Statement latest;
  private volatile boolean isAborted;

  private JdbcSession(Connection connection) {
    this.connection = connection;
  }

  /** Connects with the driver's properties, and sends no statement. */
  public static JdbcSession open(String url, Properties properties) throws SQLException {
    return new JdbcSession(DriverManager.getConnection(url, properties));
  }

  /** Connects as this user, with no password, and asks for counters. */
  public static JdbcSession open(String url, String user) {
    JdbcSession session;
    try {
      session = new JdbcSession(DriverManager.getConnection(url, user, ""));
    } catch (SQLException e) {
      throw new IllegalStateException(
          "No HiveServer2 answers at " + url + ": " + e.getMessage(), e);
    }
    session.set(COUNTERS_SETTING, "true");
    return session;
  }

  /** For what a session does not offer, such as going on after a cancelled query. */
  public Connection connection() {
    return connection;
  }

  /** Whether the server or this session has set the jar's hook. */
  public boolean hasHook() {
    return setting(Mode.HOOKS_SETTING).contains(Mode.HOOK);
  }

  @Override
  public Result run(String sql, Mode mode) {
    if (mode == Mode.JAR) {
      return execute(sql, true);
    }
    Map<String, String> overrides = mode.overrides(setting(Mode.HOOKS_SETTING));
    Map<String, String> own = new HashMap<>();
    overrides.keySet().forEach(name -> own.put(name, setting(name)));
    overrides.forEach(this::set);
    try {
      return execute(sql, true);
    } finally {
      own.forEach(this::set);
    }
  }

  /** Runs a query to its end, for its costs. The rows stay on the server. */
  public Result runWithoutFetching(String query) {
    return execute(query, false);
  }

  /** Runs a query for its columns: each name, with its type less any parameters. */
  public List<Pair<String, String>> columnTypes(String query) {
    try (Statement statement = newStatement();
        ResultSet result = statement.executeQuery(query)) {
      ResultSetMetaData columns = result.getMetaData();
      List<Pair<String, String>> types = new ArrayList<>();
      for (int column = 1; column <= columns.getColumnCount(); column++) {
        types.add(Pair.of(columns.getColumnName(column), columns.getColumnTypeName(column)));
      }
      return types;
    } catch (SQLException e) {
      throw failure(query, e);
    }
  }

  private String setting(String name) {
    String line = Objects.requireNonNull(execute("SET " + name, true).rows().get(0).get(0));
    return StringUtils.substringAfter(line, "=");
  }

  private void set(String name, String value) {
    execute("SET " + name + "=" + value, true);
  }

  private Result execute(String sql, boolean fetchesRows) {
    long start = System.nanoTime();
    List<String> columns = new ArrayList<>();
    List<List<@Nullable String>> rows = new ArrayList<>();
    try (Statement statement = newStatement()) {
      if (statement.execute(sql) && fetchesRows) {
        fetch(statement.getResultSet(), columns, rows);
      }
      Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
      List<String> log = log(statement);
      return new Result(columns, rows, elapsed, counters(log), log);
    } catch (SQLException e) {
      throw failure(sql, e);
    }
  }

  private Statement newStatement() throws SQLException {
    if (isAborted) {
      throw new CancellationException();
    }
    Statement statement = connection.createStatement();
    latest = statement;
    return statement;
  }

  /** A server that cannot write to its folder of logs runs the query, and fails this request. */
  private static List<String> log(Statement statement) {
    try {
      return ((HiveStatement) statement).getQueryLog(false, Integer.MAX_VALUE);
    } catch (SQLException noLog) {
      return Collections.emptyList();
    }
  }

  private RuntimeException failure(String sql, SQLException cause) {
    if (isAborted) {
      return new CancellationException();
    }
    // The causes that the driver adds are the server's stack, and say nothing new.
    return new StatementException(
        sql, FailureReason.of(new SQLException(cause.getMessage()), ""), cause);
  }

  private static void fetch(
      ResultSet result, List<String> columns, List<List<@Nullable String>> rows)
      throws SQLException {
    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
      columns.add(result.getMetaData().getColumnName(column));
    }
    while (result.next()) {
      List<@Nullable String> row = new ArrayList<>();
      for (int column = 1; column <= columns.size(); column++) {
        row.add(result.getObject(column) == null ? null : text(result, column));
      }
      rows.add(row);
    }
  }

  /** As Hive writes the value, where the driver would write it otherwise. */
  private static String text(ResultSet result, int column) throws SQLException {
    switch (result.getMetaData().getColumnType(column)) {
      case Types.BINARY:
        return Hex.encodeHexString((byte[]) result.getObject(column));
      case Types.DECIMAL:
        return result.getBigDecimal(column).toPlainString();
      case Types.FLOAT:
        return Float.toString(result.getFloat(column));
      case Types.TIMESTAMP:
        return StringUtils.removeEnd(result.getString(column), ".0");
      default:
        return result.getString(column);
    }
  }

  private static Map<String, Long> counters(List<String> log) {
    Map<String, Long> counters = new HashMap<>();
    for (String line : log) {
      Matcher counter = COUNTER.matcher(line);
      if (counter.find()) {
        counters.merge(counter.group(1), Long.parseLong(counter.group(2)), Long::sum);
      }
    }
    return counters;
  }

  /**
   * From another thread: cancels the running statement and closes the session. That statement and
   * all later ones throw a {@link CancellationException}.
   */
  public void abort() {
    isAborted = true;
    Statement running = latest;
    try {
      if (running != null) {
        running.cancel();
      }
    } catch (SQLException hasEnded) {
      // Otherwise the end of the session ends it, like one that has no handle yet.
    } finally {
      close();
    }
  }

  @Override
  public synchronized void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
