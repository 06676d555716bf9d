package io.hivetopn.qtests;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.client.Sql;
import io.hivetopn.sandbox.jobs.NightlyJob;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The nightly jobs give the rows of unpruned Hive, and the jar has a part in each that it can. */
@ExtendWith(SharedHive.class)
@Tag("long")
@Tag("soak")
class NightlyJobsTest {
  private static final int ROWS = 12_000;

  /** These have neither a limit nor a window. */
  private static final String LEFT_ALONE = "(24|28)-.*";

  private static Session session;

  @BeforeAll
  static void createTables(Session ofTheClass) {
    session = ofTheClass;
    Sql.split(NightlyJob.tables(ROWS)).forEach(statement -> session.run(statement, Mode.STOCK));
    session.run("SET topn.carry.enabled=false");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("io.hivetopn.sandbox.jobs.NightlyJob#all")
  void givesTheRightRows(NightlyJob job) {
    job.settings.forEach((name, value) -> session.run("SET " + name + "=" + value));

    List<String> right = rowsOf(job, session.run(job.sql, Mode.UNPRUNED));
    Result result = session.run(job.sql);
    job.settings.keySet().forEach(name -> session.run("RESET " + name));

    assertThat(right).isNotEmpty();
    Checks.sameRows(rowsOf(job, result), right, job.check.isEmpty() && Sql.isOrdered(job.sql));
    long effect =
        result.total("TOPN_BLOCKS_SENT")
            + result.total("TOPN_ROWS_EXCLUDED")
            + result.total("TOPN_SCAN_PARTITIONS_SKIPPED");
    assertThat(effect > 0).as("%s", result.totals()).isEqualTo(!job.name.matches(LEFT_ALONE));
  }

  private static List<String> rowsOf(NightlyJob job, Result result) {
    return Checks.literals(job.check.isEmpty() ? result : session.run(job.check, Mode.STOCK));
  }
}
