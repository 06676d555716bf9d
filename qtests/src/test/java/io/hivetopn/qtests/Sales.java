package io.hivetopn.qtests;

import static java.util.Arrays.asList;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** One table and one window query with its answer, for tests of where the jar runs. */
public final class Sales {
  public static final int ROWS = 3000;
  public static final int SHOPS = 5;
  public static final int K = 3;

  public static final String BEST_OF_EACH_SHOP = bestOfEachShop("sales");

  /** Needs a filter before its aggregation, and one after it. Each of its groups has three rows. */
  public static final String FIRST_GROUPS =
      "SELECT shop, count(*) FROM sales GROUP BY shop, id % 1000 ORDER BY shop LIMIT 2";

  private Sales() {}

  public static void assertFirstGroups(Result result) {
    assertThat(result.rows()).containsExactly(asList("0", "3"), asList("0", "3"));
    assertThat(result.total("TOPN_FILTER_ROWS_DROPPED")).isGreaterThan(ROWS / 4);
    assertThat(result.counters().keySet())
        .noneMatch(name -> name.startsWith("RECORDS_OUT_OPERATOR_FIL"));
  }

  /** The query over something else that has the table's rows. */
  public static String bestOfEachShop(String source) {
    return "SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY shop ORDER BY price DESC) r"
        + (" FROM " + source + ") x WHERE r <= " + K);
  }

  /** Makes one ORC file. No two prices are equal. */
  public static void create(Session session) {
    session.run(
        "CREATE TABLE sales STORED AS ORC AS"
            + (" SELECT i AS id, i % " + SHOPS + " AS shop, i * 7919 % 3001 AS price")
            + (" FROM (SELECT posexplode(split(space(" + (ROWS - 1) + "), ' ')) AS (i, blank)) n"));
  }

  public static void assertRight(Result result) {
    assertThat(result.rows())
        .extracting(row -> Integer.valueOf(row.get(0)))
        .containsExactlyInAnyOrderElementsOf(bestIds());
  }

  /** For a query with one map task. */
  public static void assertRightAndPruned(Result result) {
    assertRight(result);
    assertThat(result.total("TOPN_ROWS_SENT")).isEqualTo(SHOPS * K);
    assertThat(result.shuffledRows()).isEqualTo(SHOPS * K);
  }

  public static void assertRightAndStock(Result result) {
    assertRight(result);
    assertThat(result.totals()).doesNotContainKey("TOPN_ROWS_SEEN");
    assertThat(result.shuffledRows()).isEqualTo(ROWS);
  }

  private static List<Integer> bestIds() {
    return IntStream.range(0, SHOPS)
        .boxed()
        .flatMap(
            shop ->
                IntStream.range(0, ROWS)
                    .filter(id -> id % SHOPS == shop)
                    .boxed()
                    .sorted(Comparator.comparingInt(id -> -(id * 7919 % 3001)))
                    .limit(K))
        .collect(toList());
  }
}
