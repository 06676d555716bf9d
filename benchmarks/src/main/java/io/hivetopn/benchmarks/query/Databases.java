package io.hivetopn.benchmarks.query;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Session;
import io.hivetopn.client.Sql;

/** Tables that Hive makes by a script, and that are kept from run to run. */
final class Databases {
  private Databases() {}

  /**
   * Makes the script's database the session's, and fills it unless it has the script's last table.
   */
  static void use(Session session, String prefix, String script, String lastTable) {
    String database = "%s_%08x".formatted(prefix, script.hashCode());
    session.run("CREATE DATABASE IF NOT EXISTS " + database);
    boolean isComplete =
        !session.run("SHOW TABLES IN %s LIKE '%s'".formatted(database, lastTable)).rows().isEmpty();
    if (!isComplete) {
      session.run("DROP DATABASE " + database + " CASCADE");
      session.run("CREATE DATABASE " + database);
    }
    session.run("USE " + database);
    if (!isComplete) {
      Sql.split(script).forEach(statement -> session.run(statement, Mode.STOCK));
    }
  }
}
