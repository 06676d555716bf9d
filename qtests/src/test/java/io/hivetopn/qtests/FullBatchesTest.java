package io.hivetopn.qtests;

import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** All that the jar lets follow its merge gives the rows that it gives after Hive's window. */
@ExtendWith(SharedHive.class)
class FullBatchesTest {
  /**
   * Of a type, {@code a} and {@code b} have NULLs, {@code c} has none, and {@code n} only NULLs.
   */
  private static final String CONDITIONS =
      "a = b; a <> c; a < K; K <= b; c > a; a >= n; a IS NULL; c IS NOT NULL; NOT (a = K AND b < c);"
          + " a IN (K, L); b BETWEEN K AND L; (a < b) IS TRUE; (a < b) IS FALSE; a = L OR c IS NULL";

  private static final String VALUES =
      "coalesce(n, a, b, K); nvl(a, c); if(r = 1, a, b); if(a < b, c, K); if(c IS NULL, K, L);"
          + " CASE WHEN r = 2 THEN a END; hash(a, c)";

  private static final String OF_NUMBERS =
      "a + b; c - K; K * a;  n + c; CAST(a AS int); CAST(a AS bigint); CAST(b AS double);"
          + " CAST(a AS decimal(12, 1)); CAST(b AS string)";

  private static final String OF_TEXTS =
      "length(a); trim(b); concat(a, c); concat(a, '-'); concat('-', n); substr(a, 2); substr(c, 1, 1);"
          + " trim(nvl(a, '')); CAST(a AS int); CAST(a AS bigint); CAST(b AS double);"
          + " CAST(a AS decimal(12, 1)); CAST(b AS string)";

  private static Session session;

  @BeforeAll
  static void prepare(Session classSession) {
    session = classSession;
    session.run("SET hive.execution.engine=tez");
    session.run("SET hive.explain.user=false");
    session.run("SET hive.stats.column.autogather=false");
    // It would simplify some of the calls away.
    session.run("SET hive.cbo.enable=false");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "tinyint       | #                          | number",
        "smallint      | #                          | number",
        "float         | #                          | number",
        "int           | #                          | number",
        "bigint        | #                          | number",
        "double        | #                          | number",
        "decimal(9,2)  | #                          | number",
        "decimal(20,2) | #                          | number",
        "string        | concat(#, '0')             | text",
        "varchar(5)    | concat(#, '0')             | text",
        "char(5)       | concat(#, '0')             | text",
        "date          | concat('2026-01-1', #)     | time",
        "timestamp     | concat('2026-01-01 00:00:0', #) | time"
      })
  void expressionsAndAggregatesOf(String type, String text, String kind) {
    String value = "CAST(" + text + " AS " + type + ")";
    session.run("DROP TABLE IF EXISTS typed");
    session.run("SET hive.vectorized.execution.enabled=false");
    session.run(
        "CREATE TABLE typed STORED AS ORC AS SELECT i AS id, i DIV 3 AS g,"
            + (" if(i % 3 = 0, NULL, " + value.replace("#", "i % 7") + ") AS a,")
            + (" if(i % 4 = 0, NULL, " + value.replace("#", "i % 5") + ") AS b,")
            + (value.replace("#", "i % 9") + " AS c,")
            + (" if(i >= 0, NULL, " + value.replace("#", "1") + ") AS n")
            + " FROM (SELECT posexplode(split(space(1499), ' ')) AS (i, blank)) numbers");
    session.run("SET hive.vectorized.execution.enabled=true");

    List<String> calls = new ArrayList<>();
    calls.add(CONDITIONS);
    calls.add(VALUES);
    calls.add(
        kind.equals("number") ? OF_NUMBERS : kind.equals("text") ? OF_TEXTS : "CAST(a AS string)");
    String ranked =
        " FROM (SELECT *, row_number() OVER (PARTITION BY g ORDER BY id) AS r FROM typed) x WHERE r <= 3";
    String projection = "SELECT id, " + String.join(";", calls).replace(';', ',') + ranked;
    String sums = "count(a), count(n)" + (kind.equals("number") ? ", sum(a), sum(n), avg(b)" : "");
    String extremes = ", min(a), max(b), max(n)";
    boolean isHive4 = Need.HIVE_4.isMetBy(session);
    String statistics = isHive4 ? ", hex(compute_bit_vector_hll(a))" : "";
    // Where Hive 3.1 misreads NULLs under GROUP BY, the window stays.
    String groupExtremes = isHive4 || !type.matches("decimal.*|timestamp") ? extremes : "";
    for (String query :
        asList(
            projection,
            projection
                + " AND (a = b OR a < K AND c <> L OR b IN (K, L) AND c BETWEEN K AND L OR a IS NULL AND c >= b)",
            "SELECT " + sums + extremes + statistics + ranked + " AND r <> 2",
            "SELECT b, " + sums + groupExtremes + ranked + " GROUP BY b")) {
      // Hive 3.1 cannot vectorize IN on such narrow types.
      String listed =
          !isHive4 && type.matches("(tiny|small)int") ? query.replace("IN (K, L)", "= K") : query;
      assertAsAfterTheWindow(
          listed
              .replaceAll("\\bK\\b", value.replace("#", "2"))
              .replaceAll("\\bL\\b", value.replace("#", "4")));
    }
  }

  private static void assertAsAfterTheWindow(String query) {
    String plan = session.run("EXPLAIN VECTORIZATION ONLY " + query, Mode.STOCK).rows().toString();
    assertThat(plan).doesNotContain("vectorized: false");
    assertThat(session.run("EXPLAIN " + query).rows().toString()).contains("merges and ranks");

    Result result = session.run(query);

    assertThat(result.total("TOPN_BLOCKS_SENT")).isPositive();
    Checks.sameRows(
        Checks.literals(result), Checks.literals(session.run(query, Mode.UNPRUNED)), false);
  }
}
