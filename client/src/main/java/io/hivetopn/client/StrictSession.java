package io.hivetopn.client;

/**
 * A session in which a statement fails if the jar falls back to stock Hive. For tests and
 * benchmarks, where the right rows would otherwise hide a planner that has crashed.
 */
public final class StrictSession implements Session {
  private final Session session;

  public StrictSession(Session session) {
    this.session = session;
  }

  @Override
  public Result run(String sql, Mode mode) {
    Result result = session.run(sql, mode);
    if (!result.warnings().isEmpty()) {
      String warning = result.warnings().get(0);
      throw new StatementException(sql, warning, new IllegalStateException(warning));
    }
    return result;
  }

  @Override
  public void close() {
    session.close();
  }
}
