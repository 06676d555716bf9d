package io.hivetopn.qtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Three snapshots of the same keys: for a long while, no row meets another of its partition. */
@ExtendWith(SharedHive.class)
@Tag("long")
@Tag("soak")
class BackOffTest {
  private static final long KEYS = 200_000;
  private static final long ROWS = 3 * KEYS;

  private static Session session;

  @BeforeAll
  static void createTable(Session newSession) {
    session = newSession;
    session.run(
        ("CREATE TABLE snapshots STORED AS ORC AS SELECT id, id % "
                + KEYS
                + " AS account,"
                + " if(id % 7 = 0, NULL, id) AS coupon")
            + (" FROM (SELECT posexplode(split(space("
                + (ROWS - 1)
                + "), ' ')) AS (id, blank)) n"));
  }

  @ParameterizedTest
  @EnumSource(Execution.class)
  void theSinkBacksOffUntilTheKeysComeRound(Execution execution) {
    session.run(execution.setStatement());
    Result result =
        session.run(
            "SELECT count(*), min(id), max(id) FROM (SELECT id, rank()"
                + " OVER (PARTITION BY account ORDER BY id) AS r FROM snapshots) x WHERE r = 1");

    assertThat(Checks.literals(result)).containsExactly(KEYS + " | 0 | " + (KEYS - 1));
    assertThat(result.total("TOPN_FLUSHES")).isZero();
    assertThat(result.total("TOPN_ROWS_BYPASSED")).isPositive();
    assertThat(result.total("TOPN_ROWS_SENT")).isLessThan(2 * KEYS);
  }

  @Test
  void inRowModeBlocksTakeOverFromAStoreOfTooManyGroups() {
    session.run(Execution.ROW.setStatement());
    Result result =
        session.run(
            "SELECT count(*), sum(id) FROM (SELECT id, row_number() OVER (PARTITION BY"
                + " crc32(CAST(id AS string)) % 999983 ORDER BY id) AS r FROM snapshots) x WHERE r = 1");

    Set<Long> keys = new HashSet<>();
    long sum = LongStream.range(0, ROWS).filter(id -> keys.add(crc32(id) % 999_983)).sum();
    assertThat(Checks.literals(result)).containsExactly(keys.size() + " | " + sum);
    assertThat(result.total("TOPN_ROWS_BYPASSED")).isGreaterThan(ROWS / 3);
    assertThat(result.total("TOPN_ROWS_EXCLUDED")).isGreaterThan(ROWS / 20);
  }

  private static long crc32(long number) {
    CRC32 checksum = new CRC32();
    checksum.update(Long.toString(number).getBytes(UTF_8));
    return checksum.getValue();
  }

  @Test
  void rowsThatTheReaderSkipsDoNotEndTheSampling() {
    session.run(Execution.VECTOR.setStatement());
    Result result =
        session.run(
            "SELECT count(id) FROM (SELECT id, row_number()"
                + " OVER (PARTITION BY coupon ORDER BY id) AS r FROM snapshots) x WHERE r = 1");

    long nulls = (ROWS + 6) / 7;
    assertThat(Checks.literals(result)).containsExactly(String.valueOf(ROWS - nulls + 1));
    assertThat(result.total("TOPN_FLUSHES")).isZero();
    assertThat(result.total("TOPN_SCAN_ROWS_SKIPPED")).isPositive();
    assertThat(result.total("TOPN_ROWS_BYPASSED")).isGreaterThan(2 * ROWS / 3);
  }
}
