package io.hivetopn.benchmarks.query;

import static io.hivetopn.benchmarks.query.Cases.NEVER_SLOWER;

import io.hivetopn.benchmarks.data.Layout;
import io.hivetopn.benchmarks.data.Table;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Windows over wide rows as a cluster runs them: a task sees a key once, and can drop nothing. */
final class DedupCases {
  private static final Input INPUT = Input.of(Table.PURCHASES).in(Layout.SNAPSHOT_AND_DELTA);

  /** A map task for each file, as if in its own container, and both reducers at any size. */
  private static final Map<String, String> AS_ON_A_CLUSTER =
      Map.of(
          "tez.grouping.split-count",
          Integer.toString(Layout.SNAPSHOT_FILES + 1),
          "hive.exec.reducers.bytes.per.reducer",
          "1000");

  private static final String COLUMNS = String.join(", ", Table.PURCHASES.columnNames());

  /** One cheap aggregate of each column, so that Hive shuffles and decodes them all. */
  private static final String DIGEST =
      """
      count(*), sum(id), sum(change_id), max(order_no), sum(customer),
      CAST(max(updated_at) AS string), CAST(max(created_at) AS string), count(ships_on), sum(sku),
      sum(coupon), sum(region), sum(store), sum(quantity), sum(revision), max(weight),
      max(distance), max(price), count(discount), count(status), count(currency), count(city),
      max(buyer), max(email), count(url), max(remark)""";

  private static final String BOTH_DAYS =
      """
      (SELECT %1$s FROM {table} WHERE dt = '2025-01-01'
       UNION ALL SELECT %1$s FROM {table} WHERE dt = '2025-01-02') u"""
          .formatted(COLUMNS);

  private static final String VERSIONS = newestFirst("id", BOTH_DAYS);
  private static final String LATEST = VERSIONS + " WHERE r = 1";

  private DedupCases() {}

  static List<Case> all() {
    return List.of(
        read("snapshot", "a snapshot `UNION ALL` a delta of 5%", digest(LATEST), Target.of(2.5)),
        write("to-orc", "the same, written to ORC", toOrc(), Target.of(1.35)),
        write("to-partitions", "the same, written to 30 dynamic partitions", toPartitions(), null),
        read(
            "row-mode",
            "the same, with the reducer in row mode",
            digest(LATEST).with("hive.vectorized.execution.reduce.enabled", "false"),
            NEVER_SLOWER),
        read("zipper", "the same, numbered with no filter", digest(VERSIONS), NEVER_SLOWER),
        read(
            "change-log",
            "a change log with 2.5 rows to a text key",
            digest(newestFirst("order_no", Query.TABLE) + " WHERE r = 1"),
            Target.of(2.2)),
        read(
            "three-per-key",
            "three rows for each key, of its four",
            digest(newestFirst("customer", Query.TABLE) + " WHERE r <= 3"),
            Target.of(2)),
        read(
            "narrow",
            "unique keys, three columns",
            Query.window(
                "count(*), sum(change_id), CAST(max(updated_at) AS string), sum(sku)",
                "row_number",
                "change_id",
                "updated_at DESC",
                "r = 1"),
            Target.of(2.5)),
        read(
            "few-rows",
            "one row in 1,000 reaches the window",
            digest(newestFirst("id", "{table} WHERE store = 7") + " WHERE r = 1"),
            NEVER_SLOWER),
        read(
            "all-tied",
            "`rank = 1` in 1,000 groups whose rows all tie",
            Query.window(DIGEST, "rank", "store", "revision", "r = 1"),
            NEVER_SLOWER));
  }

  private static String newestFirst(String key, String source) {
    return "(SELECT *, row_number() OVER (PARTITION BY %s ORDER BY updated_at DESC) AS r FROM %s) x"
        .formatted(key, source);
  }

  private static Query digest(String ranked) {
    return Query.of("SELECT sum(r), %s FROM %s".formatted(DIGEST, ranked));
  }

  private static Query toOrc() {
    return insert("{table}_latest", "", "SELECT " + COLUMNS);
  }

  private static Query toPartitions() {
    return insert(
            "{table}_by_area",
            "PARTITIONED BY (area int)",
            "PARTITION (area) SELECT " + COLUMNS + ", region")
        .with("hive.exec.dynamic.partition.mode", "nonstrict");
  }

  /** The embedded metastore fails to store the column statistics of several partitions at once. */
  private static Query insert(String target, String partitioning, String select) {
    return Query.of("INSERT OVERWRITE TABLE %s %s FROM %s".formatted(target, select, LATEST))
        .after(
            "CREATE TABLE IF NOT EXISTS %s (%s) %s STORED AS ORC"
                .formatted(target, Table.PURCHASES.hiveColumns(), partitioning))
        .with("hive.stats.column.autogather", "false")
        .checkedBy("SELECT %s FROM %s".formatted(DIGEST, target));
  }

  private static Case read(String name, String title, Query query, Target target) {
    return Case.of("dedup/" + name, title, INPUT, query.with(AS_ON_A_CLUSTER), target);
  }

  private static Case write(String name, String title, Query query, @Nullable Target target) {
    return Case.onHive("dedup/" + name, title, INPUT, query.with(AS_ON_A_CLUSTER), target);
  }
}
