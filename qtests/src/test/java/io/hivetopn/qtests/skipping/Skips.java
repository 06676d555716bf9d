package io.hivetopn.qtests.skipping;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;

/** The counters of skipping, and checks on them. */
final class Skips {
  static final String PARTITIONS = "TOPN_SCAN_PARTITIONS_SKIPPED";
  static final String FILES = "TOPN_SCAN_FILES_SKIPPED";
  static final String ZONES = "TOPN_SCAN_ZONES_SKIPPED";

  private Skips() {}

  /** A subquery with a column {@code i}, from 0 to before {@code rows}. */
  static String numbers(int rows) {
    return "(SELECT posexplode(split(space(" + (rows - 1) + "), ' ')) AS (i, blank)) numbers";
  }

  static long of(Result result) {
    return result.total(PARTITIONS) + result.total(FILES) + result.total(ZONES);
  }

  /** Runs a query whose order leaves no ties, and holds it against Hive without any pruning. */
  static Result assertRight(Session session, String query) {
    Result result = session.run(query);
    assertThat(result.rows()).as(query).isEqualTo(session.run(query, Mode.UNPRUNED).rows());
    return result;
  }

  static Result assertRightAndSkipped(Session session, String query) {
    Result result = assertRight(session, query);
    assertThat(of(result)).as("skipped by %s", query).isPositive();
    return result;
  }
}
