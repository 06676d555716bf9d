package io.hivetopn.benchmarks.query;

import io.hivetopn.benchmarks.data.Dataset;
import io.hivetopn.sandbox.Mode;
import io.hivetopn.sandbox.Result;
import io.hivetopn.sandbox.Session;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A Hive session that belongs to one contender. */
final class HiveEngine implements Engine {
  /** Tez's name for it, though in local mode Tez does not count it. */
  static final String CPU_MILLISECONDS = "CPU_MILLISECONDS";

  private final Session session;
  private final Map<String, String> settings;
  private final Set<String> setupDone = new HashSet<>();

  HiveEngine(Session session, Map<String, String> settings) {
    this.session = session;
    this.settings = settings;
  }

  @Override
  public Result run(Query query, Input input, Dataset dataset) {
    session.run("USE default");
    setUp(List.of(dataset.createInHive(input.format())));
    String table = "default." + dataset.sqlName(input.format());
    UnaryOperator<String> filledIn =
        sql -> sql.replace(Query.TABLE, table).replace(Query.ROWS, Long.toString(dataset.size()));
    if (input.isEveryday()) {
      EverydayCases.useTables(session, dataset.sqlName(input.format()) + "_everyday", filledIn);
    }
    setUp(query.setup().stream().map(filledIn).toList());
    session.run("SET hive.vectorized.execution.enabled=" + input.vectorized());
    settings.forEach((name, value) -> session.run("SET " + name + "=" + value));
    query.settings().forEach((name, value) -> session.run("SET " + name + "=" + value));
    Result result;
    try {
      result = runCountingCpu(filledIn.apply(query.sql()));
    } finally {
      query.settings().keySet().forEach(name -> session.run("RESET " + name));
    }
    if (query.check().isEmpty()) {
      return result;
    }
    Result written = session.run(query.check(), Mode.STOCK);
    return new Result(written.columns(), written.rows(), result.elapsed(), result.counters());
  }

  private Result runCountingCpu(String sql) {
    Duration before = cpuSoFar();
    Result result = session.run(sql);
    Map<String, Long> counters = new HashMap<>(result.counters());
    counters.put(CPU_MILLISECONDS, cpuSoFar().minus(before).toMillis());
    return new Result(result.columns(), result.rows(), result.elapsed(), counters);
  }

  /**
   * The tasks' threads come and go, so this is the whole JVM's, less its compiling to machine code.
   */
  private static Duration cpuSoFar() {
    long compiling = ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().minusMillis(compiling);
  }

  private void setUp(List<String> statements) {
    statements.stream().filter(setupDone::add).forEach(session::run);
  }
}
