package io.hivetopn.qtests;

import static io.hivetopn.qtests.PlanTampering.hooks;
import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When a first pass gives up, and that it reads the same files as the query's own scan. */
@ExtendWith(SharedHive.class)
class FirstPassTest {
  private static final int ROWS = 300_000;

  @Test
  void stopsReadingUnlessManyGroupsAreSkewed(Session session) {
    createNumbers(session, "numbers", "ORC", ROWS, "i");
    for (String key : asList("k % 100", "k", "k % 90000")) {
      Result result = session.run(greatest(key, "numbers"));
      assertThat(result.total("TOPN_FIRST_PASS_ROWS")).as(key).isBetween(1L, ROWS / 2L);
      assertThat(result.total("TOPN_FILTER_ROWS_AGGREGATED")).as(key).isEqualTo(ROWS);
    }

    Result skewed = session.run(greatest("if(k % 10 = 0, 0, k)", "numbers"));
    assertThat(skewed.rows()).containsExactly(asList("0", String.valueOf(ROWS / 10)));
    assertThat(skewed.total("TOPN_FIRST_PASS_ROWS")).isEqualTo(ROWS);
    assertThat(skewed.shuffledRows()).isLessThan(100);
  }

  /** In a table of many tasks, each bucket would have more rows than any group has values. */
  @Test
  void stopsReadingWhereGroupsHaveFewDistinctValues(Session session) {
    createNumbers(session, "numbers", "ORC", ROWS, "i");
    String sql =
        "SELECT if(k %% 10 = 0, 0, k) AS g, count(DISTINCT %s) AS n FROM numbers GROUP BY if(k %% 10 = 0, 0, k) ORDER BY n DESC LIMIT 1";

    Result few = session.run(String.format(sql, "k % 101"));
    assertThat(few.rows()).containsExactly(asList("0", "101"));
    assertThat(few.total("TOPN_FIRST_PASS_ROWS")).isBetween(1L, ROWS / 2L);

    Result many = session.run(String.format(sql, "k"));
    assertThat(many.rows()).containsExactly(asList("0", String.valueOf(ROWS / 10)));
    assertThat(many.total("TOPN_FILTER_ROWS_DROPPED")).isGreaterThan(ROWS * 8 / 10);
  }

  @Test
  void theSketchesOfThousandsOfTasksAreMergedInTwoSteps(Session session) {
    createNumbers(session, "numbers", "ORC", 1000, "i");
    session.run("INSERT INTO numbers SELECT 7 FROM numbers WHERE k < 50");
    session.run("INSERT INTO numbers SELECT 7 FROM numbers WHERE k = 1");
    session.run("SET tez.grouping.min-size=1");
    session.run("SET tez.grouping.max-size=1");
    session.run(
        "ALTER TABLE numbers UPDATE STATISTICS SET ('numRows' = '100000000000', 'rawDataSize' = '400000000000')");

    Result result = session.run(greatest("k", "numbers"));

    assertThat(result.rows()).containsExactly(asList("7", "52"));
    assertThat(result.total("TOPN_FILTER_ROWS_DROPPED")).isGreaterThan(900);
    assertThat(result.counters()).anySatisfy((name, rows) -> assertThat(name).contains("Combiner"));
  }

  /** Counted by one pass alone, the late file would drop the winner or add to its count. */
  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "TEXTFILE"})
  void aFileThatArrivesMeanwhileIsReadByNeitherPass(
      String format, Session session, @TempDir File folder) {
    createGrowingTable(session, format, folder);

    Result result = session.run(greatest("k", "growing"));

    assertThat(result.rows()).containsExactly(asList("1", "20"));
    assertThat(result.total("TOPN_FILTER_ROWS_DROPPED")).isPositive();
    assertThat(session.run(greatest("k", "growing"), Mode.UNPRUNED).rows())
        .containsExactly(asList("-1", "70"));
  }

  /** The first pass has seen one file, in which 1 wins. The query's own scan then sees both. */
  @Test
  void aRestartedMasterDropsNoGroup(Session session, @TempDir File folder) {
    createGrowingTable(session, "PARQUET", folder);
    session.run(hooks(Mode.HOOK, RestartedMaster.class));

    Result result = session.run(greatest("k", "growing"));

    assertThat(result.total("TOPN_FIRST_PASS_ROWS")).isEqualTo(100);
    assertThat(result.rows()).containsExactly(asList("-1", "70"));
  }

  private static void createGrowingTable(Session session, String format, File folder) {
    Arriving.HAS_ARRIVED.set(false);
    session.run("SET fs.arriving.impl=" + Arriving.class.getName());
    createNumbers(session, "early", format + " LOCATION '" + folder + "'", 100, "if(i < 20, 1, i)");
    session.run("INSERT INTO early SELECT if(k < 30, 1, -1) FROM early");
    session.run(
        "CREATE EXTERNAL TABLE growing (k int) STORED AS "
            + format
            + (" LOCATION 'arriving://" + folder + "'"));
  }

  /** Hides a table's second file from the first listing that the jar makes. */
  public static final class Arriving extends RawLocalFileSystem {
    private static final AtomicBoolean HAS_ARRIVED = new AtomicBoolean();

    @Override
    public URI getUri() {
      return URI.create("arriving:///");
    }

    @Override
    public FileStatus[] listStatus(Path folder) throws IOException {

      // Under RestartedMaster the query's own scan lists without the jar, and must see the file.
      boolean isOfTheJar =
          Arrays.stream(new Throwable().getStackTrace())
              .anyMatch(frame -> frame.getClassName().endsWith("SharedListing"));
      boolean hides = isOfTheJar && !HAS_ARRIVED.getAndSet(true);
      return Arrays.stream(super.listStatus(folder))
          .filter(file -> !hides || !file.getPath().getName().contains("copy"))
          .map(
              file ->
                  new FileStatus(file.getLen(), false, 1, file.getBlockSize(), 0, file.getPath()))
          .toArray(FileStatus[]::new);
    }
  }

  private static void createNumbers(
      Session session, String table, String storage, int rows, String key) {
    session.run("SET topn.first.pass=true");
    session.run("SET hive.stats.column.autogather=false");
    session.run(
        String.format(
            "CREATE TABLE %s STORED AS %s AS SELECT %s AS k"
                + " FROM (SELECT posexplode(split(space(%d), ' ')) AS (i, blank)) x",
            table, storage, key, rows - 1));
  }

  private static String greatest(String key, String table) {
    return String.format(
        "SELECT %s, count(*) AS n FROM %s GROUP BY %1$s ORDER BY n DESC LIMIT 1", key, table);
  }
}
