package io.hivetopn.qtests;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.hivetopn.client.Session;
import io.hivetopn.sandbox.TransactionTables;
import java.io.IOException;
import java.nio.file.Paths;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the {@code .q} files against the packaged jar. */
@ExtendWith(SharedHive.class)
class QFilesTest {
  private static final QSuite SUITE =
      new QSuite(Paths.get("src", "test"), Paths.get("target", "results"));

  /** These files only compile plans. */
  private static final String RULES = "rules_";

  static List<String> files() throws IOException {
    String chosen = System.getProperty("qfile", "");
    List<String> files = new ArrayList<>(SUITE.select(chosen));
    if (chosen.isEmpty() && SharedHive.isAsRecorded()) {
      files.removeAll(LongQFilesTest.files());
    }
    return files;
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("files")
  void givesRightRowsAndRecordedOutput(String name, Session session)
      throws IOException, SQLException {
    if (!SharedHive.isAsRecorded()) {
      assumeFalse(name.startsWith(RULES), "plans differ between versions and engines");
      SUITE.check(name, session);
      return;
    }
    // A file that the differential test wrote may use ACID tables.
    TransactionTables.create(session);
    // The costs would follow the order of the tasks, and so that in which files are listed.
    session.run("SET topn.carry.enabled=" + name.startsWith(RULES));
    if (Boolean.getBoolean("test.output.overwrite")) {
      SUITE.regenerate(name, session);
    } else {
      SUITE.verify(name, session);
    }
  }
}
