package io.hivetopn.qtests.skipping;

import static java.util.Arrays.asList;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.qtests.SharedHive;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One task meets so many files with nothing to skip that it turns to Hive's reader, and back. */
@ExtendWith(SharedHive.class)
class SmallFilesTest {
  private static final int FILES = 90;
  private static final int ROWS = 50 * FILES;

  @ParameterizedTest
  @ValueSource(strings = {"ORC", "PARQUET"})
  void theRowsOfAllFilesCompete(String format, Session session) {
    session.run("SET hive.execution.engine=tez");
    session.run("SET hive.vectorized.execution.enabled=true");
    session.run("SET hive.exec.dynamic.partition.mode=nonstrict");
    session.run("SET hive.stats.autogather=false");
    session.run(
        "CREATE TABLE parts (id int, score int) PARTITIONED BY (part int) STORED AS " + format);
    session.run(
        ("INSERT INTO parts PARTITION (part) SELECT id, id * 7919 % " + ROWS + ", id % " + FILES)
            + (" FROM (SELECT posexplode(split(space("
                + (ROWS - 1)
                + "), ' ')) AS (id, blank)) n"));
    session.run("SET tez.grouping.split-count=1");

    Result result =
        session.run("SELECT id, part FROM parts WHERE id % 3 > 0 ORDER BY score LIMIT 200");

    List<List<String>> expected =
        IntStream.range(0, ROWS)
            .filter(id -> id % 3 > 0)
            .boxed()
            .sorted(comparing(id -> id * 7919 % ROWS))
            .limit(200)
            .map(id -> asList(String.valueOf(id), String.valueOf(id % FILES)))
            .collect(toList());
    assertThat(result.rows()).isEqualTo(expected);
    assertThat(result.total("TOPN_ROWS_EXCLUDED")).isPositive();
  }
}
