package io.hivetopn.qtests;

import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Among many keys, a filter would cost more than the lateral view that it spares. */
@ExtendWith(SharedHive.class)
class FanOutTest {
  private static final int ROWS = 60_000;

  @Test
  void aFilterBeforeALateralViewGivesUpAmongManyKeys(Session session) {
    session.run("SET hive.stats.column.autogather=false");
    session.run(
        "CREATE TABLE numbers STORED AS ORC AS SELECT i, i % 1000 AS few, i % 10000 AS many"
            + (" FROM (SELECT posexplode(split(space(" + (ROWS - 1) + "), ' ')) AS (i, blank)) x"));

    assertThat(rowsDropped("few", session)).isGreaterThan(ROWS / 2);
    assertThat(rowsDropped("many", session)).isZero();
  }

  private static long rowsDropped(String key, Session session) {
    Result result =
        session.run(
            "SELECT count(*), sum(i) FROM (SELECT i, rank() OVER (PARTITION BY digit ORDER BY i) AS r"
                + (" FROM numbers LATERAL VIEW explode(array("
                    + key
                    + " % 10)) v AS digit) x WHERE r = 1"));
    assertThat(result.rows()).containsExactly(asList("10", "45"));
    return result.total("TOPN_FILTER_ROWS_DROPPED");
  }
}
