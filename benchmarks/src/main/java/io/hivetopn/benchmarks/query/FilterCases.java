package io.hivetopn.benchmarks.query;

import io.hivetopn.benchmarks.data.Table;
import java.util.List;
import java.util.stream.Stream;

/**
 * The shapes that gain from a Top-N filter, from a cutoff that is fed back, or from a window's
 * bound without a filter on its rank.
 */
final class FilterCases {
  private static final Input EVENTS = Input.of(Table.EVENTS);
  private static final Target NEW_SHAPE = new Target(3, 6);
  private static final String MAP_JOINS = "hive.auto.convert.join";

  /** A name for each of 100,000 keys. */
  private static final String NAMES =
      "CREATE TABLE IF NOT EXISTS {table}_names STORED AS ORC AS"
          + " SELECT CAST(id AS int) AS k, name_1k AS name FROM {table} WHERE id < 100000";

  private FilterCases() {}

  static List<Case> all() {
    return Stream.of(joins(), aggregations(), windows(), feedback(), noGain())
        .flatMap(List::stream)
        .toList();
  }

  private static Case shape(String name, String title, Query query) {
    return Case.onHive("filter/" + name, title, EVENTS, query, NEW_SHAPE);
  }

  private static Query shuffleJoin(String sql) {
    return Query.of(sql).after(NAMES).with(MAP_JOINS, "false");
  }

  private static List<Case> joins() {
    return List.of(
        shape(
            "left-join-limit",
            "`LEFT JOIN`, then `LIMIT 100`",
            shuffleJoin(
                """
                SELECT e.id, e.payload, n.name FROM {table} e LEFT JOIN {table}_names n ON e.key_100k = n.k
                ORDER BY e.score LIMIT 100""")),
        shape(
            "right-join-window",
            "`RIGHT JOIN`, then `row_number <= 3`, 1,000 groups",
            shuffleJoin(
                """
                SELECT count(*), sum(id), max(name) FROM (
                  SELECT e.id, n.name, row_number() OVER (PARTITION BY e.key_1k ORDER BY e.score) AS r
                  FROM {table}_names n RIGHT JOIN {table} e ON e.key_100k = n.k) x
                WHERE r <= 3""")));
  }

  private static List<Case> aggregations() {
    return List.of(
        shape(
            "rollup",
            "`ROLLUP` of 2M pairs, `LIMIT` on its keys",
            Query.of(
                """
                SELECT key_20, key_100k, count(*) FROM {table} GROUP BY ROLLUP (key_20, key_100k)
                ORDER BY key_20, key_100k LIMIT 100""")),
        shape(
            "rollup-reordered",
            "the same, ordered otherwise than its shuffle",
            Query.of(
                """
                SELECT key_20, key_100k, count(*) FROM {table} GROUP BY ROLLUP (key_20, key_100k)
                ORDER BY key_100k, key_20 LIMIT 100""")),
        shape(
            "order-by-max",
            "`GROUP BY` 1M keys, `LIMIT` on a `max`",
            Query.of(
                """
                SELECT key_1m, max(score) AS m FROM {table} GROUP BY key_1m
                ORDER BY m DESC NULLS LAST LIMIT 100""")));
  }

  private static List<Case> windows() {
    return List.of(
        shape(
            "equals-max",
            "`x = max(x) OVER`, 1,000 groups",
            Query.of(
                """
                SELECT count(*), sum(id) FROM (
                  SELECT id, score, max(score) OVER (PARTITION BY key_1k) AS m FROM {table}) x
                WHERE score = m""")),
        shape(
            "first-value",
            "`DISTINCT first_value`, 1,000 groups",
            Query.of(
                """
                SELECT count(*), sum(f) FROM (
                  SELECT DISTINCT key_1k, first_value(id) OVER (PARTITION BY key_1k ORDER BY score) AS f FROM {table}) x""")),
        shape(
            "limit-by-rank",
            "`ORDER BY row_number() LIMIT 5`",
            Query.of(
                "SELECT id, row_number() OVER (ORDER BY score) AS r FROM {table} ORDER BY r LIMIT 5")),
        shape(
            "limit-above-window",
            "`LIMIT 5` in a window's order, 1M groups",
            Query.of(
                """
                SELECT key_1m, score, rank() OVER (PARTITION BY key_1m ORDER BY score) FROM {table}
                ORDER BY key_1m, score LIMIT 5""")),
        shape(
            "pivot",
            "aggregates of the first two ranks, 1,000 groups",
            Query.of(
                """
                SELECT count(*), sum(a), sum(b) FROM (
                  SELECT key_1k, max(CASE WHEN r = 1 THEN id END) AS a, max(CASE WHEN r = 2 THEN id END) AS b
                  FROM (SELECT *, row_number() OVER (PARTITION BY key_1k ORDER BY score) AS r FROM {table}) x
                  GROUP BY key_1k) y""")));
  }

  private static List<Case> feedback() {
    return List.of(
        Case.onHive(
            "filter/map-joins",
            "two inner map joins, then `LIMIT 100`",
            EVENTS,
            Query.of(
                    """
                SELECT e.id, e.payload, a.name, b.name FROM {table} e
                JOIN {table}_names a ON e.key_100k = a.k JOIN {table}_names b ON e.key_1k = b.k
                ORDER BY e.score LIMIT 100""")
                .after(NAMES),
            Target.of(1.3)),
        Case.onHive(
            "filter/selective-map-join",
            "a map join that keeps an eighth of rows with a URL, then `LIMIT 50`",
            Input.of(Table.ORDERS),
            Query.of(
                    """
                SELECT o.id, o.url, o.price, s.name FROM {table} o JOIN {table}_stores s ON o.store = s.k
                ORDER BY o.price DESC, o.id LIMIT 50""")
                .after(
                    "CREATE TABLE IF NOT EXISTS {table}_stores STORED AS ORC AS SELECT CAST(id AS int) AS k, channel AS name FROM {table} WHERE id < 125"),
            Cases.NEVER_SLOWER),
        Case.onHive(
            "filter/lateral-view",
            "a lateral view, then `LIMIT 100`",
            EVENTS,
            Query.of(
                """
                SELECT id, part FROM {table} LATERAL VIEW explode(split(name_1k, '-')) parts AS part
                ORDER BY score, part LIMIT 100"""),
            Target.of(2)));
  }

  /** Where a filter can only cost, or Hive's own operator does as well. */
  private static List<Case> noGain() {
    String atMax =
        "SELECT count(*), sum(id) FROM (SELECT id, max(id) OVER (PARTITION BY %s) AS m FROM {table}) x WHERE id = m";
    String byDigit =
        """
        SELECT count(*), sum(id) FROM (
          SELECT id, rank() OVER (PARTITION BY digit ORDER BY score) AS r
          FROM {table} LATERAL VIEW explode(array(%s %% 10)) digits AS digit) x
        WHERE r <= 5""";
    String byJoinedDigit =
        """
        SELECT count(*), sum(id) FROM (
          SELECT id, rank() OVER (PARTITION BY digit ORDER BY score) AS r
          FROM (SELECT e.id, e.score, n.k %% 10 AS kind FROM {table} e JOIN {table}_names n ON e.%s = n.k) j
          LATERAL VIEW explode(array(kind)) digits AS digit) x
        WHERE r <= 5""";
    String byKey = "SELECT %s, count(*) FROM {table} GROUP BY %1$s ORDER BY %1$s LIMIT %s";
    return List.of(
        Case.onHive(
            "filter/few-groups",
            "`GROUP BY` 20 keys, `LIMIT 200`",
            EVENTS,
            Query.of(byKey.formatted("key_20", 200)),
            Cases.NEVER_SLOWER),
        Case.onHive(
            "filter/half-the-groups",
            "`GROUP BY` 1,000 strings, `LIMIT 700`",
            EVENTS,
            Query.of(byKey.formatted("name_1k", 700)),
            Cases.NEVER_SLOWER),
        Case.onHive(
            "filter/few-maxima",
            "`GROUP BY` 20 keys, `LIMIT 100` on a `max`",
            EVENTS,
            Query.of(
                "SELECT key_20, max(score) AS m FROM {table} GROUP BY key_20 ORDER BY m DESC NULLS LAST LIMIT 100"),
            Cases.NEVER_SLOWER),
        Case.onHive(
            "filter/worst-first",
            "`x = max(x) OVER`, each row better than the last",
            EVENTS.dividedBy(10),
            Query.of(atMax.formatted("key_100k")),
            Cases.NEVER_SLOWER),
        Case.onHive(
            "filter/unique-groups",
            "`x = max(x) OVER`, every row its own group",
            EVENTS.dividedBy(10),
            Query.of(atMax.formatted("score")),
            Cases.NEVER_SLOWER),
        Case.onHive(
            "filter/lateral-view-few-values",
            "`rank <= 5` by a cheap lateral view's column, made of 1,000 values",
            EVENTS,
            Query.of(byDigit.formatted("key_1k")),
            Cases.NEVER_SLOWER),
        Case.onHive(
            "filter/lateral-view-many-values",
            "the same, of 100,000 values",
            EVENTS,
            Query.of(byDigit.formatted("key_100k")),
            Cases.NEVER_SLOWER),
        Case.onHive(
            "filter/lateral-view-of-join",
            "the same, made of a map join's column, with 1,000 join keys",
            EVENTS,
            Query.of(byJoinedDigit.formatted("key_1k")).after(NAMES),
            Cases.NEVER_SLOWER),
        Case.onHive(
            "filter/lateral-view-of-join-many-keys",
            "the same, with 100,000 join keys",
            EVENTS,
            Query.of(byJoinedDigit.formatted("key_100k")).after(NAMES),
            Cases.NEVER_SLOWER),
        Case.onHive(
            "filter/row-mode",
            "`GROUP BY` 1M keys, `LIMIT` on the keys, in row mode",
            EVENTS.inRowMode(),
            Query.of(byKey.formatted("key_1m", 100)),
            Cases.NEVER_SLOWER));
  }
}
