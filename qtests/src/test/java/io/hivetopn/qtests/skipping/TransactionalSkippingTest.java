package io.hivetopn.qtests.skipping;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.qtests.SharedHive;
import io.hivetopn.sandbox.TransactionTables;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Rows that statistics count, but that a transaction has deleted or replaced. */
@ExtendWith(SharedHive.class)
class TransactionalSkippingTest {
  private Session session;

  @BeforeEach
  void connect(Session newSession) throws IOException, SQLException {
    session = newSession;
    TransactionTables.create(session);
    session.run("SET hive.support.concurrency=true");
    session.run("SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager");
    session.run("SET hive.stats.column.autogather=false");
  }

  /** Each day has a file of three stripes. */
  @Test
  void deletedRowsProveNothing() {
    session.run(
        "CREATE TABLE log (id int, v int) PARTITIONED BY (dt int) STORED AS ORC"
            + " TBLPROPERTIES ('transactional' = 'true', 'orc.stripe.row.count' = '5000')");
    for (int day = 0; day < 4; day++) {
      session.run(
          String.format(
              "INSERT INTO log PARTITION (dt = %d) SELECT i + %d, 0 FROM %s",
              day, day * 15_000, Skips.numbers(15_000)));
    }
    session.run("DELETE FROM log WHERE id >= 59990");
    Result inLastStripe = session.run("SELECT id FROM log ORDER BY id DESC LIMIT 2");
    assertThat(inLastStripe.rows()).hasToString("[[59989], [59988]]");
    assertThat(inLastStripe.total(Skips.ZONES)).isEqualTo(2);

    session.run("DELETE FROM log WHERE id >= 37500");
    session.run("UPDATE log SET v = 1 WHERE id = 37498");

    for (String vectorized : new String[] {"true", "false"}) {
      session.run("SET hive.vectorized.execution.enabled=" + vectorized);
      for (String order : new String[] {"id DESC", "dt DESC, id DESC"}) {
        Result result = session.run("SELECT id, v FROM log ORDER BY " + order + " LIMIT 3");

        assertThat(result.rows()).hasToString("[[37499, 0], [37498, 1], [37497, 0]]");
        assertThat(result.total(Skips.FILES)).isEqualTo(2);
      }
    }
  }

  @Test
  void overwrittenFilesOfAnInsertOnlyTableProveNothing() {
    session.run(
        "CREATE TABLE log (id int) STORED AS PARQUET"
            + " TBLPROPERTIES ('transactional' = 'true', 'transactional_properties' = 'insert_only')");
    session.run("INSERT INTO log VALUES (100), (101)");
    session.run("INSERT OVERWRITE TABLE log VALUES (1), (2)");
    session.run("INSERT INTO log VALUES (3), (4)");

    Result result = session.run("SELECT id FROM log ORDER BY id DESC LIMIT 2");

    assertThat(result.rows()).hasToString("[[4], [3]]");
    assertThat(result.total(Skips.FILES)).isEqualTo(1);
  }
}
