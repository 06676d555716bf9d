package io.hivetopn.benchmarks.query;

import static io.hivetopn.benchmarks.query.Cases.NEVER_SLOWER;
import static io.hivetopn.benchmarks.query.Query.limit;
import static io.hivetopn.benchmarks.query.Query.window;

import io.hivetopn.benchmarks.data.Layout;
import io.hivetopn.benchmarks.data.Table;
import io.hivetopn.benchmarks.query.Input.Access;
import java.util.ArrayList;
import java.util.List;

/** Queries that can leave most of their table unread, and some that cannot. */
final class SkippingCases {
  private static final Input LOG = Input.of(Table.LOG);
  private static final Input DAILY = LOG.in(Layout.DAILY);
  private static final Input EVENTS = Input.of(Table.EVENTS);

  private static final Target LATEST = new Target(15, 50);
  private static final Target LATEST_OF_A_TENTH = new Target(10, 30);

  private static final Query RANDOM_100 = limit("id, score, payload", "score", 100);
  private static final Query RANDOM_OF_A_TENTH =
      Query.of("SELECT id, score, payload FROM {table} WHERE key_20 < 2 ORDER BY score LIMIT 100");

  private static final Query LATEST_BY_DAY = latest("dt DESC, ts DESC", "");

  private SkippingCases() {}

  static List<Case> all() {
    List<Case> cases = new ArrayList<>();
    cases.addAll(daily(DAILY, "orc", "ORC"));
    cases.addAll(daily(DAILY.asParquet(), "parquet", "Parquet"));
    cases.addAll(others());
    cases.addAll(withNothingToSkip());
    return cases;
  }

  /** The engines spell timestamps differently, and these do not tie. */
  private static Query latest(String order, String where) {
    return Query.of(
            "SELECT id, payload, ts FROM {table} %s ORDER BY %s LIMIT 100".formatted(where, order))
        .checking(2);
  }

  private static List<Case> daily(Input input, String name, String format) {
    String tenth = "WHERE kind = 3";
    String title = "latest 100 of 365 partitions, " + format;
    return List.of(
        Case.of("skip/" + name + "-by-day", title + ", by `dt, ts`", input, LATEST_BY_DAY, LATEST),
        Case.of(
            "skip/" + name + "-by-time", title + ", by `ts`", input, latest("ts DESC", ""), LATEST),
        Case.of(
            "skip/" + name + "-filtered-by-day",
            title + ", by `dt, ts`, of a tenth",
            input,
            latest("dt DESC, ts DESC", tenth),
            LATEST_OF_A_TENTH),
        Case.of(
            "skip/" + name + "-filtered-by-time",
            title + ", by `ts`, of a tenth",
            input,
            latest("ts DESC", tenth),
            LATEST_OF_A_TENTH),
        Case.of(
            "skip/" + name + "-fewer-days",
            "latest 100 of 37 partitions, " + format + ", by `dt, ts`",
            input.dividedBy(10),
            LATEST_BY_DAY,
            null));
  }

  private static List<Case> others() {
    Query latest = latest("ts DESC", "");
    return List.of(
        Case.of(
            "skip/unpartitioned-parquet",
            "latest 100, unpartitioned Parquet",
            LOG.asParquet(),
            latest,
            LATEST),
        writtenByHive("latest", "latest 100", LOG, latest("id DESC", "")),
        writtenByHive(
            "random", "random keys, `LIMIT 10`", EVENTS, limit("id, score, payload", "score", 10)),
        Case.of(
            "skip/max-day",
            "`max(dt)` of 365 partitions, ORC",
            DAILY,
            Query.of("SELECT max(dt) FROM {table}"),
            Target.of(10)),
        Case.of(
            "skip/max-id",
            "`max(id)` of 365 partitions, ORC",
            DAILY,
            Query.of("SELECT max(id) FROM {table}"),
            Target.of(10)),
        Case.of(
            "skip/max-random",
            "`max` of random keys, ORC",
            EVENTS,
            Query.of("SELECT max(score) FROM {table}"),
            NEVER_SLOWER),
        Case.onHive(
            "skip/transactional",
            "latest 100, transactional with deletes",
            LOG.with(Access.TRANSACTIONAL),
            latest,
            new Target(5, 20)),
        Case.of(
            "skip/random-orc",
            "random keys, `LIMIT 100`, ORC",
            EVENTS,
            RANDOM_100,
            new Target(3.5, 6)),
        Case.of(
            "skip/random-parquet",
            "random keys, `LIMIT 10`, Parquet",
            EVENTS.asParquet(),
            limit("id, score, payload", "score", 10),
            new Target(3, 6)),
        Case.of(
            "skip/latest-per-url",
            "latest row of 20,000 URLs, in time order",
            LOG,
            window("row_number", "url", "ts DESC", "r = 1"),
            new Target(6, 15)),
        Case.of(
            "skip/latest-per-key",
            "latest row of 1M keys, in time order",
            LOG,
            window("row_number", "key_1m", "ts DESC", "r = 1"),
            new Target(5, 10)),
        Case.onHive(
            "skip/slow-by-time",
            "latest 100 of 365 partitions, ORC, by `ts`, at 20 ms a request",
            DAILY.with(Access.SLOW),
            latest,
            NEVER_SLOWER),
        Case.onHive(
            "skip/slow-random",
            "random keys, `LIMIT 100`, ORC, at 20 ms a request",
            EVENTS.with(Access.SLOW),
            RANDOM_100,
            NEVER_SLOWER));
  }

  /** Unlike DuckDB, Hive writes large row groups with an index of their pages. */
  private static Case writtenByHive(String name, String title, Input input, Query query) {
    Query onCopy =
        Query.of(query.on("{table}_by_hive"))
            .checking(2)
            .after(
                "CREATE TABLE IF NOT EXISTS {table}_by_hive STORED AS PARQUET AS SELECT * FROM {table}");
    return Case.onHive(
        "skip/pages-" + name, title + ", Parquet written by Hive", input, onCopy, NEVER_SLOWER);
  }

  private static List<Case> withNothingToSkip() {
    Input small = EVENTS.in(Layout.SMALL_FILES);
    return List.of(
        Case.of(
            "skip/unkind-filter",
            "random keys under a filter, ORC",
            EVENTS,
            RANDOM_OF_A_TENTH,
            NEVER_SLOWER),
        Case.of(
            "skip/unkind-filter-parquet",
            "random keys under a filter, Parquet",
            EVENTS.asParquet(),
            RANDOM_OF_A_TENTH,
            NEVER_SLOWER),
        Case.of(
            "skip/unkind-large-k",
            "random keys, `LIMIT 10000`, 2,000 row groups",
            EVENTS,
            limit("id, score, payload", "score", 10_000),
            NEVER_SLOWER),
        Case.of(
            "skip/unkind-small-files", "random keys, 2,000 files", small, RANDOM_100, NEVER_SLOWER),
        Case.of(
            "skip/unkind-small-files-filter",
            "random keys under a filter, 2,000 files",
            small,
            RANDOM_OF_A_TENTH,
            NEVER_SLOWER));
  }
}
