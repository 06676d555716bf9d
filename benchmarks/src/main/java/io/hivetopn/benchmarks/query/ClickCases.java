package io.hivetopn.benchmarks.query;

import io.hivetopn.benchmarks.data.Table;
import java.util.List;

/** The first groups of a web log by an aggregate. */
final class ClickCases {
  private static final Input CLICKS = Input.of(Table.CLICKS).with(Input.Access.ANALYZED);
  private static final Target ON_NUMBERS = new Target(2.5, 5);
  private static final Target ON_TEXT = new Target(1.5, 3);
  private static final Target NO_LOSS = new Target(0.95, 1);

  private ClickCases() {}

  static List<Case> all() {
    return List.of(
        top10("users", "top 10 users by count", "user_id", "count(*) AS n", "", ON_NUMBERS),
        top10("urls", "top 10 URLs by count", "url", "count(*) AS n", "", ON_TEXT),
        top10(
            "pairs",
            "top 10 pairs by a sum, with three other aggregates",
            "site, visitor",
            "sum(millis) AS n, count(*), min(width), max(id)",
            "",
            ON_NUMBERS),
        top10(
            "phrases",
            "top 10 search phrases, of three rows in ten",
            "phrase",
            "count(*) AS n",
            "WHERE phrase <> ''",
            ON_TEXT),
        top10(
            "revenue",
            "top 10 users by a sum of decimals",
            "user_id",
            "sum(revenue) AS n",
            "",
            ON_NUMBERS),
        top10(
            "distinct",
            "top 10 users by count, with their distinct countries",
            "user_id",
            "count(*) AS n, count(DISTINCT country)",
            "",
            ON_TEXT),
        top10(
            "visitors",
            "top 10 URLs by their distinct users",
            "url",
            "count(DISTINCT user_id) AS n",
            "",
            ON_TEXT),
        top10(
            "few-values",
            "top 10 users by their distinct countries, of which there are 100",
            "user_id",
            "count(DISTINCT country) AS n",
            "",
            NO_LOSS),
        top10(
            "latest",
            "the 10 users seen last, with their counts",
            "user_id",
            "max(id) AS n, count(*)",
            "",
            ON_NUMBERS),
        of(
            "page",
            "users 1,001 to 1,010 by count",
            "SELECT user_id, count(*) AS n FROM {table} GROUP BY user_id"
                + " ORDER BY n DESC, user_id LIMIT 10 OFFSET 1000",
            ON_NUMBERS),
        of(
            "rank",
            "users of `rank <= 10` by count",
            "SELECT user_id, r FROM (SELECT user_id, rank() OVER (ORDER BY count(*) DESC) AS r"
                + " FROM {table} GROUP BY user_id) x WHERE r <= 10 ORDER BY r, user_id",
            ON_NUMBERS),
        top10("uniform", "2M equally frequent keys", "session_id", "count(*) AS n", "", NO_LOSS),
        top10("unique", "all keys unique", "id", "count(*) AS n", "", NO_LOSS),
        top10("few", "100 groups", "country", "count(*) AS n", "", NO_LOSS),
        unanalyzed("urls", "top 10 URLs", "url", Target.of(1.5)),
        unanalyzed("few", "100 groups", "country", NO_LOSS),
        unanalyzed("thousands", "2,000 skewed groups", "site", NO_LOSS),
        unanalyzed("uniform", "2M equally frequent keys", "session_id", NO_LOSS));
  }

  private static Case unanalyzed(String name, String title, String key, Target target) {
    Query query = top10(name, title, key, "count(*) AS n", "", target).jar();
    return Case.onHive(
        "clicks/unanalyzed-" + name,
        title + ", with no column statistics",
        Input.of(Table.CLICKS),
        query,
        target);
  }

  /** By the aggregate {@code n}, and then by the keys. */
  private static Case top10(
      String name, String title, String keys, String aggregates, String where, Target target) {
    String sql =
        "SELECT %s, %s FROM {table} %s GROUP BY %1$s ORDER BY n DESC, %1$s LIMIT 10"
            .formatted(keys, aggregates, where);
    return of(name, title, sql, target);
  }

  private static Case of(String name, String title, String sql, Target target) {
    return Case.of("clicks/" + name, title, CLICKS, Query.of(sql), target);
  }
}
