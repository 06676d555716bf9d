package io.hivetopn.benchmarks.data;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** What the tables hold. At most {@code id} and a log's {@code ts} follow the order of the rows. */
@SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
public enum Table {
  EVENTS(
      new Column("id", "bigint", "i"),
      new Column("score", "bigint", random(1) + " >> 1"),
      new Column("stars", "int", "1 + " + random(2) + " % 5"),
      new Column("key_20", "int", random(3) + " % 20"),
      new Column("key_1k", "int", random(4) + " % 1000"),
      new Column("key_100k", "int", random(5) + " % 100000"),
      new Column("key_1m", "int", random(6) + " % 1000000"),
      new Column("name_1k", "string", "'shop-' || " + random(7) + " % 1000"),
      // Zipf's law: key n has a share of about 1/n, and the first has 6% of all rows.
      new Column("key_skewed", "int", "floor(pow(100000, " + random(8) + " / pow(2, 64)))"),
      new Column("payload", "string", "md5(i::string)")),

  /** Types that are harder to compare. */
  ORDERS(
      new Column("id", "bigint", "i"),
      new Column("store", "int", random(1) + " % 1000"),
      new Column("channel", "string", "['web', 'shop', 'phone'][1 + (" + random(2) + " % 3)::int]"),
      new Column("account", "string", Table.LONG_PREFIX + " || " + random(3) + " % 1000"),
      new Column("url", "string", Table.LONG_PREFIX + " || hex(" + random(4) + ")"),
      new Column("price", "decimal(12,2)", random(5) + " % 10000000 / 100"),
      // Any microsecond of 2025.
      new Column(
          "placed_at",
          "timestamp",
          "make_timestamp(1735689600000000 + (" + random(6) + " % 31536000000000)::bigint)"),
      new Column("payload", "string", "md5(i::string)")),

  /** Events as they arrive, from the start of 2025. */
  LOG(
      new Column("id", "bigint", "i"),
      new Column(
          "ts",
          "timestamp",
          "make_timestamp(1735689600000000 + i * 86400000000 // " + Table.ROWS_A_DAY + ")"),
      new Column("kind", "int", random(1) + " % 10"),
      new Column("url", "string", "'https://shop.example.com/items/' || " + random(2) + " % 20000"),
      new Column("key_1m", "int", random(3) + " % 1000000"),
      new Column("payload", "string", "md5(i::string)")),

  /** A web log. Users, pages and phrases follow Zipf's law, and most visits have no phrase. */
  CLICKS(
      new Column("id", "bigint", "i"),
      new Column("user_id", "bigint", "hash(" + zipf(1, 20_000_000) + ") >> 1"),
      new Column("url", "string", "'https://shop.example.com/items/' || " + zipf(2, 10_000_000)),
      new Column(
          "phrase",
          "string",
          "if("
              + random(3)
              + " % 10 < 7, '', 'cheap ' || hex("
              + zipf(4, 5_000_000)
              + "::bigint))"),
      new Column("site", "int", zipf(5, 2_000)),
      new Column("visitor", "int", zipf(6, 200_000)),
      new Column("country", "int", random(7) + " % 100"),
      new Column("session_id", "bigint", "hash(" + random(8) + " % 2000000) >> 1"),
      new Column("millis", "int", "1 + " + random(9) + " % 5000"),
      new Column("width", "int", "320 + " + random(10) + " % 2240"),
      new Column("revenue", "decimal(9,2)", random(11) + " % 10000 / 100")),

  /** Wide rows in {@link Layout#SNAPSHOT_AND_DELTA}. No two have the same {@code updated_at}. */
  PURCHASES(
      // Unique within a day. Of the delta's, one in 21 is new, and the others are in the snapshot.
      new Column("id", "bigint", scattered("if(day = 0, i, (all_rows - 1 - i) * 21)", 1)),
      new Column("change_id", "bigint", scattered("i", 2)),
      // 2.5 rows to a value, and 4.
      new Column("order_no", "string", "'ORD-2025-' || " + oneOf("all_rows * 2 // 5", 3)),
      new Column("customer", "bigint", oneOf("all_rows // 4", 4)),
      new Column(
          "updated_at",
          "timestamp",
          "make_timestamp(1735689600000000 + (day * 2000000000::bigint + "
              + scattered("i", 5)
              + ") * 1000)"),
      new Column(
          "created_at",
          "timestamp",
          "make_timestamp(1704067200000000 + (" + random(1) + " % 31536000)::bigint * 1000000)"),
      new Column(
          "ships_on", "date", sometimes("DATE '2025-01-01' + (" + random(2) + " % 365)::int", 7)),
      new Column("sku", "bigint", random(3) + " % 5000000"),
      new Column("coupon", "bigint", sometimes(random(4) + " % 100000", 2)),
      new Column("region", "int", random(5) + " % 30"),
      new Column("store", "int", random(6) + " % 1000"),
      new Column("quantity", "int", "1 + " + random(7) + " % 20"),
      new Column("revision", "int", "1"),
      new Column("weight", "double", random(8) + " % 100000 / 1000"),
      new Column("distance", "double", sometimes(random(9) + " % 1000000 / 100", 11)),
      new Column("price", "decimal(12,2)", random(10) + " % 10000000 / 100"),
      new Column("discount", "decimal(9,2)", sometimes(random(11) + " % 10000 / 100", 3)),
      new Column(
          "status",
          "string",
          "['new', 'paid', 'shipped', 'returned'][1 + (" + random(12) + " % 4)::int]"),
      new Column("currency", "string", "['EUR', 'USD', 'CNY'][1 + (" + random(13) + " % 3)::int]"),
      new Column("city", "string", "'city-' || " + random(14) + " % 2000"),
      new Column("buyer", "string", "'buyer-' || " + random(15) + " % 1000000"),
      new Column("email", "string", "'user' || " + random(0) + " % 10000000 || '@example.com'"),
      new Column("url", "string", "'https://shop.example.com/items/' || " + random(3) + " % 20000"),
      new Column("remark", "string", sometimes("md5(i::string)", 5))),

  /** Five columns of the TPC-DS table. */
  STORE_SALES(
      new Column("ss_item_sk", "bigint", "ss_item_sk"),
      new Column("ss_ticket_number", "bigint", "ss_ticket_number"),
      new Column("ss_customer_sk", "bigint", "ss_customer_sk"),
      new Column("ss_quantity", "int", "ss_quantity"),
      new Column("ss_net_profit", "decimal(7,2)", "ss_net_profit"));

  /** So that 20 million rows are a year. */
  static final long ROWS_A_DAY = 54_795;

  private static final String LONG_PREFIX = "'https://shop.example.com/catalog/europe/2025/items/'";

  private final List<Column> columns;

  Table(Column... columns) {
    this.columns = List.of(columns);
  }

  /** 64 bits for row {@code i}, independent of those of any other seed below 16. */
  private static String random(int seed) {
    return "hash(i * 16 + " + seed + ")";
  }

  /** A number from 1 to below {@code values}, of which n has a share in proportion to about 1/n. */
  private static String zipf(int seed, int values) {
    return "floor(pow(" + values + ", " + random(seed) + " / pow(2, 64)))::int";
  }

  /**
   * A number that looks random, and differs for each {@code n} below a billion: modulo this prime,
   * no two numbers have the same cube.
   */
  private static String scattered(String n, int seed) {
    String x = "((%s + %s) * 618033989 %% 1000000007)".formatted(n, seed * 100_000_000);
    return "(%1$s * %1$s %% 1000000007 * %1$s %% 1000000007)".formatted(x);
  }

  /** One of so many scattered keys, in turn, so that a key's rows lie in different files. */
  private static String oneOf(String keys, int seed) {
    return scattered("i %% (%s)".formatted(keys), seed);
  }

  /** NULL in one row of so many. */
  private static String sometimes(String value, int rows) {
    return "if(hash(i, %1$s) %% %1$s = 0, NULL, %2$s)".formatted(rows, value);
  }

  List<Column> columns() {
    return columns;
  }

  public List<String> columnNames() {
    return columns.stream().map(Column::name).toList();
  }

  String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String hiveColumns() {
    return eachColumn(column -> column.name() + " " + column.type());
  }

  String orcSchema() {
    return "struct<" + eachColumn(column -> column.name() + ":" + column.type()) + ">";
  }

  String selectList() {
    return eachColumn(c -> "CAST(%s AS %s) AS %s".formatted(c.expression(), c.type(), c.name()));
  }

  String eachColumn(Function<Column, String> text) {
    return columns.stream().map(text).collect(joining(","));
  }
}
