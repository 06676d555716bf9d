package io.hivetopn.qtests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.client.Sql;
import io.hivetopn.sandbox.EmbeddedHive;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.jar.JarFile;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a .q file cannot show of the functions: it has one connection, and small tables. */
@ExtendWith(SharedHive.class)
class FunctionsTest {
  private static final String AGGREGATE =
      "SELECT max_by(k, array(k), 2), min_by(k, CAST(k AS decimal(5, 1))) FROM t";
  private static final String WINDOW =
      "SELECT min_by(k, -k) OVER (ORDER BY k ROWS UNBOUNDED PRECEDING) FROM t";
  private static final String TABLE_FUNCTION =
      "SELECT each_top_k(1, 0, k, array_top_n(array(k, 5), 1)) FROM (SELECT k FROM t CLUSTER BY k) x";

  @Test
  void workOnALaterConnectionWhenTheFirstHasClosed(Session owner, EmbeddedHive hive)
      throws IOException {
    owner.run("CREATE TABLE t STORED AS ORC AS SELECT explode(array(1, 2, 3)) AS k");
    String database = owner.run("SELECT current_database()").rows().get(0).get(0);

    // Its tasks see no row, so they load as few of the jar's classes as they can.
    try (Session first = connectAndRegister(hive, database)) {
      first.run("EXPLAIN " + AGGREGATE);
      String nothing = "(SELECT k FROM t WHERE k % 5 = 0) t";
      assertThat(first.run(WINDOW.replace("FROM t", "FROM " + nothing)).rows()).isEmpty();
      assertThat(first.run(TABLE_FUNCTION.replace("FROM t", "FROM " + nothing)).rows()).isEmpty();
    }
    try (Session second = connectAndRegister(hive, database)) {
      assertThat(second.run(AGGREGATE).rows()).containsExactly(asList("[3,2]", "1"));
      assertThat(second.run(WINDOW).rows())
          .containsExactly(singletonList("1"), singletonList("2"), singletonList("3"));
      assertThat(second.run(TABLE_FUNCTION).rows()).containsExactly(asList("1", "3", "[5]"));
    }
  }

  /** Hive's vectorized reader fails on the last two. */
  @ParameterizedTest
  @CsvSource({
    "(i % 3)::BIGINT, true",
    "(i % 3)::INTEGER, true",
    "(i % 3)::UINTEGER, false",
    "make_timestamp(i % 3), false"
  })
  void whatAFileStoresForABigintDecidesTheMode(
      String stored, boolean vectorized, Session session, @TempDir Path folder)
      throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      statement.execute(
          String.format(
              "COPY (SELECT %s AS N FROM range(999) t(i)) TO '%s/0' (FORMAT parquet)",
              stored, folder));
    }
    session.run("CREATE EXTERNAL TABLE t (n bigint) STORED AS PARQUET LOCATION '" + folder + "'");
    String query = "SELECT max(struct(n, n)).col1 FROM t";

    assertThat(session.run(query).rows()).containsExactly(singletonList("2"));
    assertThat(session.run("EXPLAIN " + query).rows().toString())
        .contains(vectorized ? "runs on batches" : "stored for a bigint");
  }

  @Test
  void aPermanentFunctionNeedsNoAddJar(Session owner, EmbeddedHive hive) {
    String name = owner.run("SELECT current_database()").rows().get(0).get(0) + ".top";
    owner.run(
        "CREATE FUNCTION "
            + name
            + " AS 'io.hivetopn.udf.ArrayTopN' USING JAR '"
            + hive.jar().toUri()
            + "'");
    try (Session other = hive.connectWithoutJar()) {
      String query = "SELECT " + name + "(array(k, 5), 1) FROM (SELECT explode(array(7)) k) t";
      assertThat(other.run(query + " SORT BY 1").rows()).containsExactly(singletonList("[7]"));
    } finally {
      owner.run("DROP FUNCTION " + name);
    }
  }

  /** At a multiple of 1,000 groups, Hive asks for the state's size after every row. */
  @Test
  void aThousandGroupsAreStillAggregatedInTheMapTask(Session session) {
    session.run("CREATE TEMPORARY FUNCTION max_by AS 'io.hivetopn.udf.MaxBy'");
    // Hive would flush whenever the shared JVM's garbage passes its threshold.
    session.run("SET hive.map.aggr.hash.force.flush.memory.threshold=100");
    // The default sorter fails when rows of over 2 kB fill its buffer.
    session.run("SET tez.runtime.sorter.class=LEGACY");
    Result result =
        session.run(
            "SELECT size(max_by(space(2000), -i, 10))"
                + " FROM (SELECT posexplode(split(space(199999), ' ')) AS (i, blank)) t"
                + " GROUP BY i % 1000");
    assertThat(result.rows()).hasSize(1000).containsOnly(singletonList("10"));
    assertThat(result.shuffledRows()).isEqualTo(1000);
  }

  /** Without the hook, and by the script in the jar. */
  private static Session connectAndRegister(EmbeddedHive hive, String database) throws IOException {
    Session session = hive.connectWithoutJar();
    session.run("ADD JAR " + hive.jar());
    session.run("USE " + database);
    try (JarFile jar = new JarFile(hive.jar().toFile())) {
      InputStream script = jar.getInputStream(jar.getEntry("hive-topn-functions.sql"));
      Sql.split(IOUtils.toString(script, UTF_8)).forEach(session::run);
    }
    return session;
  }
}
