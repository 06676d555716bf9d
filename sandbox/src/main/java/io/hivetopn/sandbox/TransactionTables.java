package io.hivetopn.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;

/**
 * Lets the embedded Hive use ACID tables. Its metastore creates every table that it needs but those
 * for transactions, and none of Hive's jars has the script for them.
 */
public final class TransactionTables {
  private static final String URL_SETTING = "javax.jdo.option.ConnectionURL";

  /** The metastore creates an ACID table only for a client that claims to understand one. */
  private static final String CAPABILITIES =
      "EXTREAD,EXTWRITE,HIVEBUCKET2,HIVEFULLACIDREAD,HIVEFULLACIDWRITE,HIVEMANAGESTATS,"
          + "HIVEMANAGEDINSERTREAD,HIVEMANAGEDINSERTWRITE,HIVECACHEINVALIDATE,HIVESQL,HIVEMQT";

  private TransactionTables() {}

  /** Adds the tables to the session's metastore, unless it has them. */
  public static void create(Session session) throws IOException, SQLException {
    HiveMetaStoreClient.setProcessorCapabilities(CAPABILITIES.split(","));
    String setting = session.run("SET " + URL_SETTING).rows().get(0).get(0);
    try (Connection metastore =
            DriverManager.getConnection(StringUtils.substringAfter(setting, "="));
        ResultSet existing = metastore.getMetaData().getTables(null, null, "TXNS", null);
        Statement statement = metastore.createStatement()) {
      if (!existing.next()) {
        String script =
            IOUtils.toString(TransactionTables.class.getResource("transaction-tables.sql"), UTF_8);
        for (String sql : Sql.split(script)) {
          statement.execute(sql);
        }
      }
    }
  }
}
