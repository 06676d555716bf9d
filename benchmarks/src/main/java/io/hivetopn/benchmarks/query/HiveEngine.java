package io.hivetopn.benchmarks.query;

import io.hivetopn.benchmarks.data.Dataset;
import io.hivetopn.sandbox.Result;
import io.hivetopn.sandbox.Session;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A Hive session that belongs to one contender. */
final class HiveEngine implements Engine {
  private final Session session;
  private final Map<String, String> settings;
  private final Set<String> setupDone = new HashSet<>();

  HiveEngine(Session session, Map<String, String> settings) {
    this.session = session;
    this.settings = settings;
  }

  @Override
  public Result run(Query query, Input input, Dataset dataset) {
    setUp(List.of(dataset.createInHive(input.format())));
    setUp(query.setup());
    session.run("SET hive.vectorized.execution.enabled=" + input.vectorized());
    settings.forEach((name, value) -> session.run("SET " + name + "=" + value));
    return session.run(query.on(dataset.sqlName(input.format())));
  }

  private void setUp(List<String> statements) {
    statements.stream().filter(setupDone::add).forEach(session::run);
  }
}
