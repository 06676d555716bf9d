package io.hivetopn.benchmarks.query;

import static io.hivetopn.benchmarks.query.Query.limit;
import static io.hivetopn.benchmarks.query.Query.window;

import io.hivetopn.benchmarks.data.Table;
import java.util.List;
import java.util.stream.Stream;

/** Every case, with its target at 20 million rows. */
public final class Cases {
  private static final Input EVENTS = Input.of(Table.EVENTS);
  private static final Input ORDERS = Input.of(Table.ORDERS);

  static final Target NEVER_SLOWER = Target.of(0.95);
  private static final Target ANY_LIMIT_ON_ORC = Target.of(1.2);
  private static final Target ANY_WINDOW = Target.of(2);

  private static final Query LIMIT_100 = limit("id, score, payload", "score", 100);
  private static final Query RANK_10 = window("rank", "key_1k", "score", "r <= 10");
  private static final Query LATEST_PER_KEY = window("row_number", "key_1m", "score DESC", "r = 1");

  private Cases() {}

  public static List<Case> all() {
    return Stream.of(
            headline(),
            hardLimits(),
            hardWindows(),
            tpcds(),
            functions(),
            growth(),
            DedupCases.all(),
            NightlyCases.all(),
            SkippingCases.all(),
            FilterCases.all(),
            ClickCases.all(),
            EverydayCases.all())
        .flatMap(List::stream)
        .toList();
  }

  private static List<Case> headline() {
    return List.of(
        Case.of(
            "main/limit-100",
            "`ORDER BY` random `LIMIT 100`",
            EVENTS,
            LIMIT_100,
            new Target(1.5, 3)),
        Case.of(
            "main/limit-10k",
            "`LIMIT 10000`",
            EVENTS,
            limit("id, score, payload", "score", 10_000),
            new Target(2.5, 5)),
        Case.of(
            "main/limit-ties",
            "`LIMIT 100`, five distinct keys",
            EVENTS,
            limit("stars, id, payload", "stars", 100).checking(1),
            new Target(10, 15)),
        Case.of(
            "main/limit-latest",
            "latest 100, on ascending data",
            EVENTS,
            limit("id, score, payload", "id DESC", 100),
            new Target(4, 8)),
        Case.of(
            "main/rank-few-partitions",
            "`rank <= 10`, 20 groups",
            EVENTS,
            window("rank", "key_20", "score", "r <= 10"),
            new Target(1.4, 2.5)),
        Case.of("main/rank-10", "`rank <= 10`, 1,000 groups", EVENTS, RANK_10, new Target(8, 15)),
        Case.of(
            "main/row-number",
            "`row_number <= 10`, 1,000 string groups",
            EVENTS,
            window("row_number", "name_1k", "score", "r <= 10"),
            new Target(6, 12)),
        Case.of(
            "main/rank-200",
            "`rank <= 200`, 1,000 groups",
            EVENTS,
            window("rank", "key_1k", "score", "r <= 200"),
            new Target(5, 8)),
        Case.of(
            "main/dense-rank",
            "`dense_rank <= 3`, 100,000 groups",
            EVENTS,
            window("dense_rank", "key_100k", "score", "r <= 3"),
            new Target(4.5, 7)),
        Case.of(
            "main/latest-per-key",
            "latest row per key, 1M keys",
            EVENTS,
            LATEST_PER_KEY,
            new Target(3, 5)),
        Case.of(
            "main/nothing-to-prune",
            "every row its own group",
            EVENTS,
            window("row_number", "score", "id", "r = 1"),
            new Target(0.95, 1)),
        Case.of(
            "main/group-by-keys",
            "`GROUP BY` 1M keys, `LIMIT` on the keys",
            EVENTS,
            Query.of(
                "SELECT key_1m, sum(id) FROM {table} GROUP BY key_1m ORDER BY key_1m LIMIT 100"),
            new Target(0.95, 1.5)),
        Case.of(
            "main/group-by-aggregate",
            "`GROUP BY` 1M keys, `LIMIT` on a sum",
            EVENTS,
            Query.of(
                    "SELECT sum(id) AS s, key_1m FROM {table} GROUP BY key_1m ORDER BY s DESC LIMIT 100")
                .checking(1),
            new Target(0.95, 1.5)));
  }

  private static List<Case> hardLimits() {
    return List.of(
        Case.of(
            "limit/long-strings",
            "long strings with a common prefix",
            ORDERS,
            limit("id, url, payload", "url", 100),
            ANY_LIMIT_ON_ORC),
        Case.of(
            "limit/decimal",
            "decimals",
            ORDERS,
            limit("price, id, payload", "price DESC", 100).checking(1),
            ANY_LIMIT_ON_ORC),
        // The engines spell timestamps differently, and these do not tie.
        Case.of(
            "limit/timestamp",
            "timestamps",
            ORDERS,
            limit("id, payload, placed_at", "placed_at DESC", 100).checking(2),
            ANY_LIMIT_ON_ORC),
        Case.of(
            "limit/tied-first-column",
            "a first order column full of ties",
            EVENTS,
            limit("id, stars, score, payload", "stars DESC, score", 100),
            ANY_LIMIT_ON_ORC),
        Case.of(
            "limit/tied-groups",
            "`GROUP BY a, b ORDER BY a`",
            EVENTS,
            Query.of(
                    "SELECT key_20, key_100k, count(*) FROM {table} GROUP BY key_20, key_100k ORDER BY key_20 LIMIT 100")
                .checking(1),
            NEVER_SLOWER),
        Case.of("limit/parquet", "Parquet", EVENTS.asParquet(), LIMIT_100, NEVER_SLOWER),
        Case.of("limit/row-mode", "row mode", EVENTS.inRowMode(), LIMIT_100, ANY_LIMIT_ON_ORC));
  }

  private static List<Case> hardWindows() {
    return List.of(
        Case.of(
            "window/long-strings",
            "long strings with a common prefix",
            ORDERS,
            window("rank", "account", "url", "r <= 10"),
            ANY_WINDOW),
        Case.of(
            "window/decimal",
            "decimals",
            ORDERS,
            window("rank", "store", "price DESC", "r <= 10"),
            ANY_WINDOW),
        Case.of(
            "window/timestamp",
            "timestamps",
            ORDERS,
            window("rank", "store", "placed_at DESC", "r <= 10"),
            ANY_WINDOW),
        Case.of(
            "window/several-columns",
            "two group and two order columns",
            ORDERS,
            window("rank", "store, channel", "price DESC, placed_at", "r <= 10"),
            ANY_WINDOW),
        Case.of(
            "window/tied-first-column",
            "a first order column full of ties",
            EVENTS,
            window("rank", "key_1k", "stars DESC, score", "r <= 10"),
            ANY_WINDOW),
        Case.of(
            "window/skewed",
            "100,000 skewed groups",
            EVENTS,
            window("rank", "key_skewed", "score", "r <= 10"),
            ANY_WINDOW),
        Case.of(
            "window/ascending",
            "latest row of 1M keys, on ascending data",
            EVENTS,
            window("row_number", "key_1m", "id DESC", "r = 1"),
            ANY_WINDOW),
        Case.of(
            "window/nearly-unique",
            "unique groups, but 5% of the keys NULL",
            EVENTS,
            window("row_number", "CASE WHEN key_20 > 0 THEN score END", "id", "r = 1"),
            NEVER_SLOWER),
        Case.of("window/parquet", "Parquet", EVENTS.asParquet(), RANK_10, ANY_WINDOW),
        Case.of("window/row-mode", "row mode", EVENTS.inRowMode(), RANK_10, ANY_WINDOW));
  }

  private static List<Case> tpcds() {
    Query query =
        window(
            "count(*), sum(r), sum(ss_ticket_number), sum(ss_customer_sk), sum(ss_quantity)",
            "rank",
            "ss_item_sk",
            "ss_net_profit DESC NULLS LAST",
            "r <= 3");
    return List.of(
        Case.of(
            "tpcds/best-sales",
            "each item's three most profitable sales",
            // The generator makes only some 30,000 rows a second.
            Input.of(Table.STORE_SALES).dividedBy(5),
            query,
            ANY_WINDOW));
  }

  /** Without the hook, Hive runs the same call in row mode. */
  private static Case withAndWithoutHook(String name, String call, String digest) {
    Query query =
        Query.of(
            "SELECT count(*), %s FROM (SELECT %s AS best FROM {table} GROUP BY key_1k) g"
                .formatted(digest, call));
    return new Case(
        "function/" + name,
        "`" + call + "` against itself without the hook, 1,000 groups",
        EVENTS,
        query.after(
            "CREATE TEMPORARY FUNCTION max_by AS 'io.hivetopn.udf.MaxBy'"
                + " USING JAR '${system:hivetopn.jar}'"),
        query.withFunction("max_by", "io.hivetopn.udf.MaxBy"),
        null,
        name.endsWith("ascending") ? NEVER_SLOWER : new Target(2.5, 5));
  }

  private static List<Case> functions() {
    String payloads = "count(*), sum(r * ascii(payload)), min(payload), max(payload)";
    Query rowNumber = window(payloads, "row_number", "key_1k", "score DESC", "r <= 10");
    Query maxBy =
        Query.of(
            """
            SELECT %s FROM (
              SELECT place + 1 AS r, payload
              FROM (SELECT max_by(payload, score, 10) AS best FROM {table} GROUP BY key_1k) g
              LATERAL VIEW posexplode(best) b AS place, payload) x"""
                .formatted(payloads));
    Query eachTopK =
        Query.of(
            """
            SELECT %s FROM (
              SELECT each_top_k(10, key_1k, score, id, payload) AS (r, best, id, payload)
              FROM (SELECT key_1k, score, id, payload FROM {table} CLUSTER BY key_1k) c) x"""
                .formatted(Query.DIGEST));
    return List.of(
        new Case(
            "function/max-by",
            "`max_by(…, 10)` against `row_number`, 1,000 groups",
            EVENTS,
            rowNumber,
            maxBy.withFunction("max_by", "io.hivetopn.udf.MaxBy"),
            rowNumber,
            Target.of(3)),
        withAndWithoutHook("max-by-1", "max_by(payload, score)", "max(best)"),
        withAndWithoutHook("max-by-10", "max_by(payload, score, 10)", "max(best[9])"),
        withAndWithoutHook("max-struct", "max(struct(score, payload))", "max(best.col2)"),
        withAndWithoutHook("max-by-ascending", "max_by(payload, id)", "max(best)"),
        new Case(
            "function/each-top-k",
            "`each_top_k` against Hivemall's, 1,000 groups",
            EVENTS,
            eachTopK.withFunction("each_top_k", "hivemall.tools.EachTopKUDTF"),
            eachTopK.withFunction("each_top_k", "io.hivetopn.udf.EachTopK"),
            window("row_number", "key_1k", "score DESC", "r <= 10"),
            Target.of(1)));
  }

  /** Headline cases again, on a tenth of the rows. */
  private static List<Case> growth() {
    return headline().stream()
        .filter(full -> List.of(LIMIT_100, RANK_10, LATEST_PER_KEY).contains(full.stock()))
        .map(
            full ->
                Case.of(
                    full.name().replace("main/", "growth/"),
                    full.title(),
                    full.input().dividedBy(10),
                    full.stock(),
                    null))
        .toList();
  }
}
