package io.hivetopn.qtests.differential;

import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import io.hivetopn.qtests.differential.Query.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A ranking function and its siblings, and then a filter on the rank, or a limit.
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

  /** Of the columns of {@link #uncut}; the order's are in its own directions. */
  private final List<String> partitionNames = new ArrayList<>();

  private final List<String> orderItems = new ArrayList<>();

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
    List<String> names = keys.stream().map(key -> select.add(key, Role.KEY)).collect(toList());
    partitionNames.addAll(names.subList(0, partition.size()));
    List<String> orderNames =
        order.stream().map(key -> names.get(keys.indexOf(key))).collect(toList());
    orderItems.addAll(asList(TopN.orderList(choices, orderNames).split(", ", -1)));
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
    if (choices.chance("limit above", 15)) {
      return limited(choices, select);
    }
    String sql =
        select.equals(uncut.sql) && choices.chance("qualify", 15)
            ? select + "\nQUALIFY " + predicate(choices, ranking.sql, "(" + firstKey.sql + ")")
            : "SELECT * FROM (" + select + ") ranked\nWHERE " + predicate(choices, rank, "key0");
    return new Query(sql, uncut.sql, uncut.outputs, false);
  }

  /** The order starts as the window's does, more or less, and leaves no tie between places. */
  private Query limited(Choices choices, String select) {
    List<String> items = new ArrayList<>();
    if (!partitionNames.isEmpty() && choices.chance("by partition", 65)) {
      items.addAll(asList(TopN.orderList(choices, partitionNames).split(", ", -1)));
    }
    items.addAll(
        choices.chance("by rank", 45)
            ? singletonList(rank + " ASC NULLS LAST")
            : orderItems.subList(
                0, Math.min(orderItems.size(), choices.oneOf("keys", 2, 2, 1, 0))));
    // Without row numbers and siblings, the keys decide the rank.
    boolean hasTies =
        ranking.sql.startsWith("row_number")
            || uncut.outputs.stream().filter(output -> output.role == Role.PLACE).count() > 1;
    uncut.determined().stream()
        .filter(output -> hasTies || output.role == Role.KEY)
        .forEach(output -> items.add(output.name + " ASC NULLS LAST"));
    Set<String> named = new HashSet<>();
    items.removeIf(item -> !named.add(StringUtils.substringBefore(item, " ")));
    String sql =
        "SELECT * FROM ("
            + select
            + ") windowed\nORDER BY "
            + String.join(", ", items)
            + " LIMIT "
            + TopN.k(choices);
    return new Query(sql, uncut.sql, uncut.outputs, true);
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
        call("max_by(" + key.sql + ", " + key.sql + ")", behind, key.type),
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
