package io.hivetopn.benchmarks.query;

import io.hivetopn.benchmarks.data.ColumnStatistics;
import io.hivetopn.benchmarks.data.Dataset;
import io.hivetopn.benchmarks.hive.Jvm;
import io.hivetopn.benchmarks.meter.Meter;
import io.hivetopn.benchmarks.meter.Reads;
import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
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

  private static final String BYTES_READ = "METERED_BYTES";
  private static final String OPENS = "METERED_OPENS";
  private static final String REQUESTS = "METERED_REQUESTS";

  private final Session session;
  private final Jvm jvm;
  private final Map<String, String> settings;
  private final Set<String> setupDone = new HashSet<>();
  private final Set<String> analyzed = new HashSet<>();

  HiveEngine(Session session, Jvm jvm, Map<String, String> settings) {
    this.session = session;
    this.jvm = jvm;
    this.settings = settings;
  }

  @Override
  public Result run(Query query, Input input, Dataset dataset) {
    session.run("USE default");
    Map<String, String> own = new HashMap<>(query.settings());
    try {
      if (input.access() == Input.Access.TRANSACTIONAL) {
        useTransactions(own);
      }
      String table = "default." + declare(input, dataset);
      UnaryOperator<String> filledIn =
          sql -> sql.replace(Query.TABLE, table).replace(Query.ROWS, Long.toString(dataset.size()));
      boolean merges = input.access() == Input.Access.EVERYDAY_MERGE;
      if (input.access() == Input.Access.EVERYDAY || merges) {
        EverydayCases.useTables(session, dataset.sqlName(input.format()) + "_everyday", filledIn);
      }
      if (input.access() == Input.Access.NIGHTLY) {
        NightlyCases.useTables(session, dataset.size());
      }
      if (merges) {
        useTransactions(own);
        EverydayCases.resetMergeTarget(session);
      }
      setUp(query.setup().stream().map(filledIn).toList());
      set("hive.vectorized.execution.enabled", Boolean.toString(input.vectorized()));
      query.settings().forEach(this::set);
      settings.forEach(this::set);
      return checked(filledIn.apply(query.check()), runCountingCosts(filledIn.apply(query.sql())));
    } finally {
      own.keySet().forEach(name -> session.run("RESET " + name));
    }
  }

  /** Adds its settings to those that are reset after the run. */
  private void useTransactions(Map<String, String> own) {
    TransactionalCopy.prepareMetastore(session);
    own.putAll(TransactionalCopy.SETTINGS);
    TransactionalCopy.SETTINGS.forEach(this::set);
  }

  private Result checked(String check, Result result) {
    if (check.isEmpty()) {
      return result;
    }
    Result written = session.run(check, Mode.STOCK);
    return new Result(written.columns(), written.rows(), result.elapsed(), result.counters());
  }

  /** Returns the name of the table to query. */
  private String declare(Input input, Dataset dataset) {
    boolean isSlow = input.access() == Input.Access.SLOW;
    String table =
        dataset.sqlName(input.format())
            + (isSlow ? "_slow" : "")
            + (input.access() == Input.Access.ANALYZED ? "_analyzed" : "");
    setUp(dataset.createInHive(input.format(), table, isSlow ? Meter.SLOW_SCHEME : "file"));
    if (input.access() == Input.Access.ANALYZED && analyzed.add(table)) {
      ColumnStatistics.setInHive(dataset, table).forEach(session::run);
    }
    return input.access() == Input.Access.TRANSACTIONAL
        ? TransactionalCopy.of(table, session)
        : table;
  }

  private void set(String name, String value) {
    session.run("SET " + name + "=" + value);
  }

  static Reads readsOf(Result result) {
    return new Reads(result.total(BYTES_READ), result.total(OPENS), result.total(REQUESTS));
  }

  private Result runCountingCosts(String sql) {
    Meter.take();
    Duration before = jvm.cpuSoFar();
    Result result = session.run(sql);
    Map<String, Long> counters = new HashMap<>(result.counters());
    counters.put(CPU_MILLISECONDS, jvm.cpuSoFar().minus(before).toMillis());
    Reads reads = Meter.take();
    counters.putAll(
        Map.of(BYTES_READ, reads.bytes(), OPENS, reads.opens(), REQUESTS, reads.requests()));
    return new Result(result.columns(), result.rows(), result.elapsed(), counters);
  }

  private void setUp(List<String> statements) {
    statements.stream().filter(setupDone::add).forEach(session::run);
  }
}
