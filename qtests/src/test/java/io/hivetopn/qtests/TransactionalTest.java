package io.hivetopn.qtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Session;
import io.hivetopn.sandbox.TransactionTables;
import java.io.IOException;
import java.sql.SQLException;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Apart from the other {@code .q} files, because it needs a metastore with transactions. */
@ExtendWith(SharedHive.class)
class TransactionalTest {
  @Test
  void sinksArePrunedButTheReaderTestsNoRow(Session session) throws IOException, SQLException {
    TransactionTables.create(session);
    QFile file = QFile.parse(IOUtils.toString(getClass().getResource("transactional.q"), UTF_8));

    assertThat(QFileRunner.run(session, file))
        .contains("hive-topn scan: off: the table is transactional")
        .doesNotContain("SCAN_ROWS_SKIPPED");
  }
}
