package io.hivetopn.compare;

import io.hivetopn.client.JdbcSession;
import io.hivetopn.client.Result;
import io.hivetopn.client.StatementException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.commons.lang3.tuple.Pair;

/** The only way to the server. It checks the very text that it sends, whoever has made it. */
final class ReadOnlyConnection implements AutoCloseable {
  final TemporaryTables temporaryTables = new TemporaryTables(this::textUnlessItFails);
  private final JdbcSession session;

  ReadOnlyConnection(String url, Properties properties) throws SQLException {
    session = JdbcSession.open(url, properties);
  }

  Result run(String sql) {
    return session.run(checked(sql));
  }

  Result runWithoutFetching(String query) {
    return session.runWithoutFetching(checked(query));
  }

  List<Pair<String, String>> columnTypes(String query) {
    return session.columnTypes(checked(query));
  }

  /** The rows of a statement that answers with lines of text. */
  String text(String sql) {
    return run(sql).rows().stream().map(row -> row.get(0)).collect(Collectors.joining("\n"));
  }

  private Optional<String> textUnlessItFails(String sql) {
    try {
      return Optional.of(text(sql));
    } catch (StatementException e) {
      return Optional.empty();
    }
  }

  /** The value of a setting, or of a variable with its prefix; empty if unset or hidden. */
  Optional<String> setting(String name) {
    String answer = text("SET " + name);
    return answer.startsWith(name + "=")
        ? Optional.of(answer.substring(name.length() + 1))
        : Optional.empty();
  }

  private String checked(String sql) {
    if (!AllowList.allows(sql, temporaryTables)) {
      throw new NotComparedException("it could change something, so it was not sent.");
    }
    return sql;
  }

  /** Cancels the running query and closes the connection, from another thread. */
  void abort() {
    session.abort();
  }

  @Override
  public void close() {
    session.close();
  }
}
