package io.hivetopn.qtests.server;

import static io.hivetopn.qtests.Sales.BEST_OF_EACH_SHOP;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Session;
import io.hivetopn.qtests.Sales;
import io.hivetopn.qtests.SharedHive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** {@code bin/compare} against the servers of {@code bin/test-on}. */
@ExtendWith(SharedHive.class)
class CompareCheck {
  private static final String CHEAPEST = " FROM sales ORDER BY price LIMIT 4";

  private static Session session;
  private static String url;

  @BeforeAll
  static void createTables(Session ofTheClass) {
    session = ofTheClass;
    String database = session.run("SELECT current_database()").rows().get(0).get(0);
    url = System.getProperty("hivetopn.url") + "/" + database;
    Sales.create(session);
    session.run("CREATE TABLE target STORED AS ORC AS SELECT -1 AS id");
    session.run(
        "CREATE VIEW tied AS SELECT id, row_number() OVER (PARTITION BY shop ORDER BY id % 3) r"
            + " FROM sales");
  }

  @Test
  void comparesTheQueriesInsideWritesAndChangesNothing() throws IOException {
    List<String> files = files();
    CompareRun run =
        compare(
            String.join(
                ";\n",
                "insert overwrite table target " + BEST_OF_EACH_SHOP,
                "WITH w AS (SELECT id" + CHEAPEST + ") INSERT INTO target SELECT * FROM w",
                "CREATE TABLE made AS (SELECT id, current_timestamp AS loaded, unix_timestamp() AS second_loaded"
                    + CHEAPEST
                    + ")",
                "MERGE INTO target t USING ("
                    + BEST_OF_EACH_SHOP
                    + ") s ON t.id = s.id"
                    + " WHEN MATCHED THEN DELETE",
                "FROM sales ${write} SELECT id ORDER BY price LIMIT 6 ${write} SELECT id",
                "EXPLAIN ANALYZE INSERT INTO target SELECT 1",
                "/* SELECT */ TRUNCATE TABLE target",
                "DROP TABLE target",
                "CREATE FUNCTION kept AS 'org.apache.hadoop.hive.ql.udf.UDFPI'",
                "SET system:topn.touched=yes"),
            "--hivevar",
            "write=INSERT INTO target");

    assertThat(run.exitCode).as("%s", run).isZero();
    assertThat(run.report)
        .containsSubsequence(
            "keeps 3 rows per shop",
            "Same answer: 15 rows.",
            "Same answer: 4 rows.",
            "Same answer: 4 rows.",
            "Same answer: 15 rows.",
            "Same answer: 6 rows.",
            "Same answer: 1, 2, 3, 4, 5.1\n",
            "no Top-N: 5.2\n",
            "not sent to the server: 6, 7, 8, 9, 10\n")
        .containsPattern("shuffled rows +3,000 +15 ")
        .containsPattern("TOPN_ROWS_SENT +15\n");
    assertThat(run.notes).contains("[4/10] Running on stock Hive.");
    assertThat(files()).isEqualTo(files);
    assertThat(session.run("SHOW TABLES").rows()).hasSize(3);
    assertThat(session.run("SHOW FUNCTIONS").rows().toString()).doesNotContain(".kept");
  }

  /** As the subquery of a checksum, stock Hive may shuffle these groups twice. */
  @Test
  void theCountersAreThoseOfTheQueryAsWritten() {
    String query =
        "SELECT price, count(*) n FROM sales GROUP BY price ORDER BY n DESC, price LIMIT 9";
    CompareRun run = compare(query);
    assertThat(run.report)
        .containsPattern(
            String.format(
                Locale.ROOT,
                "shuffled rows +%,d +%,d ",
                session.run(query, Mode.STOCK).shuffledRows(),
                session.run(query).shuffledRows()));
  }

  @Test
  void doesNotCompareAQueryThatHasNoRowsToRead(Session other) {
    other.run("CREATE TABLE days (id int) PARTITIONED BY (dt string) STORED AS ORC");
    String days = other.run("SELECT current_database()").rows().get(0).get(0) + ".days";
    String first = "SELECT id FROM " + days + " WHERE dt = 'today' ORDER BY id LIMIT 3";
    CompareRun run =
        compare(
            first
                + (";SELECT count(*) FROM (" + first + ") x")
                + (";SELECT count(x.id) FROM sales s LEFT JOIN (" + first + ") x ON s.id = x.id"));
    assertThat(run.exitCode).as("%s", run).isEqualTo(3);
    assertThat(run.report).contains("Not compared: 1, 2, 3\n");
  }

  @Test
  void makesTemporaryTablesButWritesToNoOtherOfTheirName() {
    String script =
        String.join(
            ";\n",
            "CREATE TEMPORARY TABLE cheap STORED AS ORC AS SELECT *" + CHEAPEST,
            "INSERT INTO cheap SELECT * FROM sales WHERE id < 2",
            "SELECT id FROM cheap ORDER BY id LIMIT 100",
            "DROP TABLE cheap",
            "CREATE TEMPORARY TABLE IF NOT EXISTS target (id int)",
            "INSERT INTO target VALUES (7)",
            "DROP TABLE target");

    CompareRun run = compare(script);
    CompareRun explained = compare(script, "--explain-only");

    assertThat(run.report)
        .containsSubsequence(
            "Same answer: 6 rows.",
            "a permanent one has its name",
            "Same answer: 1, 3\n",
            "Not compared: 5\n",
            "only a temporary table: 1, 2, 4\n",
            "not sent to the server: 6, 7\n");
    assertThat(explained.report)
        .contains("Would be pruned: 1, 3\n", "only a temporary table: 1, 4\n");
    assertThat(session.run("SELECT id FROM target").rows()).containsExactly(singletonList("-1"));
  }

  @Test
  void tellsTiesFromADifference() {
    CompareRun run =
        compare(
            "SELECT * FROM tied WHERE r = 1;"
                + "SELECT id FROM (SELECT a.id, row_number() OVER (PARTITION BY a.shop ORDER BY"
                + " b.id % 3) r FROM sales a JOIN sales b ON a.id = b.price) x WHERE r <= 2");
    assertThat(run.exitCode).as("%s", run).isZero();
    assertThat(run.report).contains("once they are broken: 1, 2\n");
  }

  /** Stock Hive gives NULL for the lead, in as many rows. Each type must carry that difference. */
  @Test
  void findsAWrongAnswerOfStockHivesInAColumnOfAnyType() {
    // Hive 4's vectorized window fails beside a complex type.
    StringBuilder script = new StringBuilder("SET hive.vectorized.execution.ptf.enabled=false;");
    for (String columns :
        new String[] {
          "ahead / 7E0",
          "CAST(CAST(ahead AS string) AS binary)",
          "array(ahead), map('a', id)",
          "named_struct('a', ahead)",
          "id, ahead AS id"
        }) {
      script.append(
          "SELECT "
              + columns
              + " FROM (SELECT id, rank() OVER w AS r, lead(id, 3) OVER w AS ahead FROM sales"
              + " WINDOW w AS (PARTITION BY shop ORDER BY id)) x WHERE r <= 1;");
    }
    CompareRun run = compare(script.toString());
    assertThat(run.exitCode).as("%s", run).isEqualTo(1);
    assertThat(run.report).contains("stock Hive's is wrong: 2, 3, 4, 5, 6\n");
  }

  /** Chance stands in for the order in which a cluster adds numbers and collects values. */
  @Test
  void excusesRoundingAndTheOrderWithinArrays() {
    CompareRun run =
        compare(
            "SELECT shop, 1 + rand() * 1E-12, split(if(rand() < 0.5, 'a b', 'b a'), ' '),"
                + " CAST(NULL AS double), NULL FROM (SELECT * FROM sales ORDER BY price LIMIT 40) x");
    assertThat(run.exitCode).as("%s", run).isZero();
    assertThat(run.report).contains("but for rounding or the order within arrays: 40 rows.");
  }

  @Test
  void takesVariablesAsTextAndFollowsTheScriptsSetup() {
    CompareRun run =
        compare(
            "\uFEFFSET hivevar:k=${n}0;\r\n/* it's; */ SET least=${hiveconf:seven}; -- it's; a setting\r\n"
                + "CREATE TEMPORARY MACRO twice(x int) 2 * x;\r\n"
                + "SELECT twice(id) FROM sales WHERE length('${odd}') = ${hiveconf:least}\r\n"
                + "ORDER BY price LIMIT ${hivevar:k};\r\n",
            "--hivevar",
            "n=2",
            "--hiveconf=seven=7",
            "--hivevar=odd=é;--#=$");
    assertThat(run.exitCode).as("%s", run).isZero();
    assertThat(run.report).contains("Same answer: 20 rows.");
  }

  @Test
  void explainsWithoutRunning() {
    CompareRun run =
        compare(
            "SELECT id, assert_true(id < 0)"
                + CHEAPEST
                + "; SELECT * FROM tied; SELECT * FROM sales;"
                + " SELECT * FROM (SELECT id FROM sales ORDER BY id + rand() LIMIT 300) x WHERE id > 5;"
                + " SELECT shop, count(*) FROM sales GROUP BY shop HAVING count(*) > 5 ORDER BY 2 LIMIT 300",
            "--explain-only");
    assertThat(run.exitCode).as("%s", run).isZero();
    assertThat(run.report)
        .containsSubsequence(
            "Would be pruned: 1\n",
            "as many rows as now: 2, 5\n",
            "gain little: 4\n",
            "no Top-N: 3\n");
    assertThat(run.notes).doesNotContain("Running");
  }

  @Test
  void saysWhatItCouldNotCompare() {
    CompareRun run =
        compare(
            "SELECT '${day}'"
                + CHEAPEST
                + "; SELECT * FROM made; SELEC 1;"
                + ("SELECT id, reflect('java.lang.System', 'nanoTime')" + CHEAPEST + ";")
                + "USE nowhere; SELECT id"
                + CHEAPEST);
    assertThat(run.exitCode).as("%s", run).isEqualTo(3);
    assertThat(run.report)
        .containsSubsequence(
            "${day} has no value",
            "Table not found",
            "parser rejects",
            "from run to run",
            "Stopped",
            "Not compared: 1, 2, 3, 4, 5\n")
        .doesNotContain("6. ");
  }

  private static CompareRun compare(String script, String... options) {
    return new CompareRun(
        url, script, ArrayUtils.add(options, "--jar=" + System.getProperty("hivetopn.jar")));
  }

  /** A folder's time tells of a file that was made in it and removed again. */
  private static List<String> files() throws IOException {
    try (Stream<Path> all =
        Files.walk(Paths.get(System.getProperty("hivetopn.folder"), "tables"))) {
      return all.map(path -> path + " " + path.toFile().lastModified()).sorted().collect(toList());
    }
  }
}
