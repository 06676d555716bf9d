package io.hivetopn.qtests.differential;

import static java.util.stream.Collectors.toList;

import io.hivetopn.qtests.differential.Query.Role;
import java.util.List;
import java.util.stream.Stream;

/**
 * A ranking function and its siblings, and then a filter on the rank.
 *
 * <p>A sibling that counts rows takes only a key as its argument. Its value then belongs to a place
 * in the order, whichever tied row is there, and so can be checked even where ties are cut.
 */
final class Window implements TopN {
  private final String rank;
  private final Query uncut;

  /** What {@link #rank} and the first key are names for. */
  private final Column ranking;

  private final Column firstKey;

  Window(Choices choices, Relation relation) {
    List<Column> partition =
        choices.some(
            "partition key", choices.oneOf("partition keys", 0, 1, 1, 1, 2), relation.columns);
    List<Column> order = choices.some("key", choices.oneOf("keys", 1, 1, 2), relation.columns);
    if (order.isEmpty() || (choices.chance("no ties", 20) && !order.contains(relation.id))) {
      order.add(relation.id);
    }
    String partitionBy =
        partition.isEmpty() ? "" : "PARTITION BY " + String.join(", ", sql(partition)) + " ";
    String over = partitionBy + "ORDER BY " + TopN.orderList(choices, sql(order));

    List<Column> keys =
        Stream.concat(partition.stream(), order.stream()).distinct().collect(toList());
    SelectList select = new SelectList();
    keys.forEach(key -> select.add(key, Role.KEY));
    select.addPayload(choices, relation, keys);
    if (choices.chance("other window", 8)) {
      String other = "rank() OVER (ORDER BY " + relation.id.sql + " % 11 ASC NULLS LAST)";
      select.add(new Column(other, Type.INT), Role.PAYLOAD);
    }
    firstKey = keys.get(0);
    ranking = ranking(choices, over);
    rank = select.add(ranking, Role.PLACE);
    Column lastKey = order.get(order.size() - 1);
    for (int i = choices.oneOf("siblings", 0, 0, 1, 1, 1, 2); i > 0; i--) {
      Choices own = choices.in("sibling" + i);
      select.add(
          own.chance("whole partition", 12)
              ? wholePartitionSibling(own, over, partitionBy)
              : sibling(own, over, lastKey, relation.id),
          Role.PLACE);
    }
    uncut = select.from(relation);
  }

  @Override
  public Query uncut() {
    return uncut;
  }

  @Override
  public Query cut(Choices choices, String select) {
    String sql =
        select.equals(uncut.sql) && choices.chance("qualify", 15)
            ? select + "\nQUALIFY " + predicate(choices, ranking.sql, "(" + firstKey.sql + ")")
            : "SELECT * FROM (" + select + ") ranked\nWHERE " + predicate(choices, rank, "key0");
    return new Query(sql, uncut.sql, uncut.outputs, false);
  }

  private static String predicate(Choices choices, String rank, String key) {
    int k = choices.chance("large k", 30) ? TopN.k(choices) : 1 + choices.below("small k", 4);
    String template =
        choices.oneOf(
            "predicate",
            "@ <= #",
            "@ <= #",
            "@ <= #",
            "@ < #",
            "@ = #",
            "# >= @",
            "# > @",
            "@ BETWEEN 2 AND #",
            "@ IN (1, #)",
            "NOT (@ > #)",
            "@ NOT BETWEEN # AND 2147483647",
            "(@ = 1 OR @ = # + 2)",
            "@ <= # + 3 AND @ <> 2",
            "@ <= # AND key0 IS NOT NULL",
            "(@ <= # OR key0 IS NULL)",
            "(@ <= # OR @ % 100 = 0)",
            "@ < #.5",
            "CAST(@ AS bigint) <= #");
    return template.replace("#", String.valueOf(k)).replace("key0", key).replace("@", rank);
  }

  private static Column ranking(Choices choices, String over) {
    return call(
        choices.oneOf("function", "row_number()", "rank()", "dense_rank()"), over, Type.INT);
  }

  private static Column sibling(Choices choices, String over, Column key, Column id) {
    int n = choices.oneOf("rows", 1, 2, 3, 20);
    String ahead = over + " ROWS BETWEEN 1 PRECEDING AND " + n + " FOLLOWING";
    String behind = over + " ROWS BETWEEN " + n + " PRECEDING AND CURRENT ROW";
    Column lead = call("lead(" + key.sql + ", " + n + ")", over, key.type);
    Column readsPeers = call("sum(" + id.sql + ")", over, Type.BIGINT);
    return choices.oneOf(
        "kind",
        lead,
        lead,
        lead,
        call("lead(" + key.sql + ")", over, key.type),
        call("lag(" + key.sql + ", " + n + ")", over, key.type),
        call("count(*)", ahead, Type.BIGINT),
        call("last_value(" + key.sql + ")", ahead, key.type),
        call("count(" + key.sql + ")", behind, Type.BIGINT),
        call("first_value(" + key.sql + ")", over, key.type),
        readsPeers,
        readsPeers,
        ranking(choices, over));
  }

  private static Column wholePartitionSibling(Choices choices, String over, String partitionBy) {
    return choices.oneOf(
        "kind",
        call("count(*)", partitionBy, Type.BIGINT),
        call("count(*)", over + " ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING", Type.BIGINT),
        call("ntile(40)", over, Type.INT),
        call("percent_rank()", over, Type.DOUBLE),
        call("cume_dist()", over, Type.DOUBLE));
  }

  private static Column call(String function, String over, Type type) {
    return new Column(function + " OVER (" + over + ")", type);
  }

  private static List<String> sql(List<Column> columns) {
    return columns.stream().map(column -> column.sql).collect(toList());
  }
}
