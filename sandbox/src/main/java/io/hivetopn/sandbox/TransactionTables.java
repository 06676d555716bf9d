package io.hivetopn.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import io.hivetopn.client.Session;
import io.hivetopn.client.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
import org.apache.hadoop.hive.ql.lockmgr.EmbeddedLockManager;

/**
 * Lets the embedded Hive use ACID tables. Its metastore creates every table that it needs but those
 * for transactions, and none of Hive's jars has the script for them.
 */
public final class TransactionTables {
  /** For a site in which every session can use transactional tables. */
  public static final Map<String, String> SITE_SETTINGS =
      ImmutableMap.of(
          "hive.support.concurrency",
          "true",
          "hive.txn.manager",
          DbTxnManager.class.getName(),
          // For a script that sets another manager, which would look for ZooKeeper.
          "hive.lock.manager",
          EmbeddedLockManager.class.getName(),
          HiddenFolderGuard.SETTING,
          HiddenFolderGuard.class.getName());

  private static final String URL_SETTING = "javax.jdo.option.ConnectionURL";

  /** The metastore creates an ACID table only for a client that claims to understand one. */
  private static final String CAPABILITIES =
      "EXTREAD,EXTWRITE,HIVEBUCKET2,HIVEFULLACIDREAD,HIVEFULLACIDWRITE,HIVEMANAGESTATS,"
          + "HIVEMANAGEDINSERTREAD,HIVEMANAGEDINSERTWRITE,HIVECACHEINVALIDATE,HIVESQL,HIVEMQT";

  private TransactionTables() {}

  /**
   * Adds the tables to the session's metastore, unless it has them, and touches no other. Call it
   * while no statement runs: it takes any open transaction for that of a process that was killed.
   */
  public static void create(Session session) throws IOException, SQLException {
    HiveMetaStoreClient.setProcessorCapabilities(CAPABILITIES.split(","));
    String setting = session.run("SET " + URL_SETTING).rows().get(0).get(0);
    try (Connection metastore =
            DriverManager.getConnection(StringUtils.substringAfter(setting, "="));
        Statement statement = metastore.createStatement()) {
      // All of the tables or none, whenever this process ends.
      metastore.setAutoCommit(false);
      try {
        if (!hasTables(metastore)) {
          String script =
              IOUtils.toString(
                  TransactionTables.class.getResource("transaction-tables.sql"), UTF_8);
          for (String sql : Sql.split(script)) {
            statement.execute(sql);
          }
        }
        // No housekeeper runs here, so the next write would wait for these locks.
        statement.execute("UPDATE txns SET txn_state = 'a' WHERE txn_state = 'o'");
        statement.execute("DELETE FROM hive_locks");
        statement.execute("DELETE FROM materialization_rebuild_locks");
        metastore.commit();
      } finally {
        metastore.rollback();
      }
    }
  }

  private static boolean hasTables(Connection metastore) throws SQLException {
    try (ResultSet tables = metastore.getMetaData().getTables(null, null, "TXNS", null)) {
      return tables.next();
    }
  }
}
