package io.hivetopn.benchmarks.query;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Session;
import io.hivetopn.sandbox.TransactionTables;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.Map;

/** A generated table as a transactional one, with a row in a hundred deleted. */
final class TransactionalCopy {
  static final Map<String, String> SETTINGS =
      Map.of(
          "hive.support.concurrency", "true",
          "hive.txn.manager", "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager",
          "hive.stats.column.autogather", "false");

  private TransactionalCopy() {}

  /** Makes the copy unless an earlier run has, and returns its name. Needs the settings. */
  static String of(String table, Session session) {
    String copy = table + "_acid";
    // The last thing made, so that an interrupted run starts again.
    String mark = copy + "_done";
    if (session.run("SHOW TABLES LIKE '" + mark + "'").rows().isEmpty()) {
      session.run("DROP TABLE IF EXISTS " + copy);
      session.run(
          "CREATE TABLE %s STORED AS ORC TBLPROPERTIES ('transactional' = 'true') AS SELECT * FROM %s WHERE false"
              .formatted(copy, table));
      session.run("INSERT INTO %s SELECT * FROM %s".formatted(copy, table), Mode.STOCK);
      session.run("DELETE FROM %s WHERE id %% 100 = 99".formatted(copy), Mode.STOCK);
      session.run("CREATE VIEW " + mark + " AS SELECT 1");
    }
    return copy;
  }

  /** Before the settings are set. */
  static void prepareMetastore(Session session) {
    try {
      TransactionTables.create(session);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (SQLException e) {
      throw new IllegalStateException("Cannot prepare the metastore for transactions", e);
    }
  }
}
