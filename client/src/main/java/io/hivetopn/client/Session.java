package io.hivetopn.client;

/** One connection to a Hive, with its own settings, added jars and current database. */
public interface Session extends AutoCloseable {
  /**
   * Runs one statement of any kind, without its closing semicolon. The mode holds for this
   * statement only.
   *
   * @throws StatementException if Hive rejects the statement or it fails; the session stays usable
   */
  Result run(String sql, Mode mode);

  /** Runs one statement with the session's settings as they are. */
  default Result run(String sql) {
    return run(sql, Mode.JAR);
  }

  @Override
  void close();
}
