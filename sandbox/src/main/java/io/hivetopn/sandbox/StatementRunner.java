package io.hivetopn.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivetopn.client.FailureReason;
import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.StatementException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.ByteArrayOutputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.io.IOContextMap;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorFactory;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.thrift.ThriftFormatter;
import org.jspecify.annotations.Nullable;

/**
 * All calls into Hive's session and driver. Hive keeps a session in thread locals, so one thread
 * makes, uses and closes an instance.
 */
final class StatementRunner {
  private static final String POST_HOOKS = "hive.exec.post.hooks";
  private static final HiveConf.ConfVars TXN_MANAGER = HiveConf.ConfVars.HIVE_TXN_MANAGER;

  /** The first version of HiveServer2's protocol in which binary values stay bytes. */
  private static final int BINARY_AS_BYTES = 5;

  private final SessionState state;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  StatementRunner() throws IOException {
    HiveConf conf = new HiveConf();
    // Given no id, Hive prints the one it makes.
    conf.set("hive.session.id", UUID.randomUUID().toString());
    state = new SessionState(conf, System.getProperty("user.name"));
    state.setIsHiveServerQuery(true);
    state.setIsSilent(true);
    // Otherwise silence would cover errors too, and so the jar's warnings.
    state.setIsQtestLogging(true);
    state.out = new SessionStream(out, true, UTF_8.name());
    state.err = new SessionStream(err, true, UTF_8.name());
    state.info = state.err;
    SessionState.start(state);
  }

  Result run(String sql, Mode mode) {
    out.reset();
    err.reset();
    long start = System.nanoTime();
    List<String> columns = new ArrayList<>();
    List<List<@Nullable String>> rows = new ArrayList<>();
    try {
      String command = sql.trim();
      String[] words = StringUtils.split(command);
      if (words.length == 0) {
        throw new IllegalArgumentException("The statement is empty.");
      }
      CommandProcessor processor = CommandProcessorFactory.get(words, statementConf(mode));
      if (processor instanceof IDriver) {
        query((IDriver) processor, command, columns, rows);
      } else {
        processor.run(command.substring(words[0].length()).trim());
        for (String line : IOUtils.readLines(out.toInputStream(), UTF_8)) {
          rows.add(Collections.singletonList(line));
        }
        if (!rows.isEmpty()) {
          columns.add("result");
        }
      }
    } catch (Exception | LinkageError | AssertionError e) {
      // A reader that has thrown leaves state behind, in which later queries lose its vertex's
      // rows.
      IOContextMap.clear();
      CounterHook.take();
      throw new StatementException(sql, FailureReason.of(e, err.toString(UTF_8)), e);
    }
    return new Result(
        columns,
        rows,
        Duration.ofNanos(System.nanoTime() - start),
        CounterHook.take(),
        Arrays.asList(StringUtils.split(err.toString(UTF_8), "\r\n")));
  }

  /** A copy, so that neither the mode nor our own needs show in the session's settings. */
  private HiveConf statementConf(Mode mode) {
    HiveConf conf = new HiveConf(state.getConf());
    mode.overrides(conf.get(Mode.HOOKS_SETTING, "")).forEach(conf::set);
    conf.set(
        POST_HOOKS,
        StringUtils.stripStart(conf.get(POST_HOOKS, "") + "," + CounterHook.class.getName(), ", "));
    if (!conf.getBoolVar(HiveConf.ConfVars.HIVE_SUPPORT_CONCURRENCY)) {
      // Otherwise a script that turns locks off would fail on the site's transaction manager.
      conf.set(TXN_MANAGER.varname, TXN_MANAGER.defaultStrVal);
    }
    conf.set(SerDeUtils.LIST_SINK_OUTPUT_FORMATTER, ThriftFormatter.class.getName());
    conf.setInt(SerDeUtils.LIST_SINK_OUTPUT_PROTOCOL, BINARY_AS_BYTES);
    return conf;
  }

  private static void query(
      IDriver driver, String sql, List<String> columns, List<List<@Nullable String>> rows)
      throws Exception {
    try {
      driver.run(sql);
      for (List<Object> batch = new ArrayList<>(); driver.getResults(batch); batch.clear()) {
        for (Object row : batch) {
          // EXPLAIN gives lines, which pass no formatter.
          rows.add(text(row instanceof Object[] ? (Object[]) row : new Object[] {row}));
        }
      }
      List<FieldSchema> schema = driver.getSchema().getFieldSchemas();
      // A statement that writes has a schema too, and MSCK has lines but none.
      if (schema != null && (driver.getFetchTask() != null || !rows.isEmpty())) {
        schema.forEach(column -> columns.add(column.getName()));
      } else if (!rows.isEmpty()) {
        columns.add("result");
      }
    } finally {
      driver.close();
      driver.destroy();
    }
  }

  private static List<@Nullable String> text(@Nullable Object[] row) {
    List<@Nullable String> values = new ArrayList<>(row.length);
    for (Object value : row) {
      if (value instanceof byte[]) {
        values.add(Hex.encodeHexString((byte[]) value));
      } else {
        values.add(value == null ? null : value.toString());
      }
    }
    return values;
  }

  /** Closes the session's class loader too, as the end of a real connection does. */
  void close() throws IOException {
    try {
      state.close();
    } finally {
      Hive.closeCurrent();
    }
  }
}
