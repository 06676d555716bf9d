package io.hivetopn.qtests.differential;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import io.hivetopn.qtests.differential.Query.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Generates a limit or a window, and what stands above it. */
final class Queries {
  private Queries() {}

  static Query generate(Choices choices) {
    if (choices.chance("top groups", 20)) {
      return TopGroups.generate(choices.in("top groups"));
    }
    if (choices.chance("extremes", 16)) {
      return Extremes.generate(choices.in("extremes"));
    }
    if (choices.chance("whole table", 3)) {
      return Extremes.ofATable(choices.in("extreme"));
    }
    if (choices.chance("foreign key", 2)) {
      return byForeignKey(choices.in("foreign key"));
    }
    if (choices.chance("at the edge of a zone", 12)) {
      return atTheEdgeOfAZone(choices.in("edge"));
    }
    boolean isClustered = choices.chance("clustered", 25);
    boolean isWindow = choices.chance("window", isClustered ? 25 : 50);
    Relation relation =
        isClustered ? Relations.clustered(choices.in("below")) : relation(choices, isWindow);
    TopN top =
        isWindow
            ? new Window(
                choices.in("window"), relation.groupKeys.isEmpty() ? relation : relation.nested())
            : new Limit(choices.in("limit"), relation);
    Query query =
        choices.chance("union", 12)
            ? union(choices.in("union"), top)
            : top.cut(choices.in("cut"), top.uncut().sql);
    if (query.determined().isEmpty()) {
      return query;
    }
    if (choices.chance("join", 7)) {
      return joined(choices.in("join"), query);
    }
    if (choices.chance("count", 5)) {
      return counted(query);
    }
    return choices.chance("limit", 7) ? limited(choices.in("outer limit"), query) : query;
  }

  /** A window that is filtered by its rank or not at all, or groups that no limit bounds. */
  static Query inBlocks(Choices choices) {
    if (choices.chance("top groups", 15)) {
      return TopGroups.generate(choices.in("top groups"));
    }
    Relation relation = Relations.rows(choices.in("below"));
    TopN top =
        new Window(
            choices.in("window"), relation.groupKeys.isEmpty() ? relation : relation.nested());
    return choices.chance("uncut", 10) ? top.uncut() : top.cut(choices.in("cut"), top.uncut().sql);
  }

  /** A zone proves one row at its best value and the rest at its worst, and k is just past that. */
  private static Query atTheEdgeOfAZone(Choices choices) {
    Relation relation = Relations.clustered(choices.in("below"));
    List<Column> keys = choices.some("key", choices.oneOf("keys", 0, 1, 1), relation.columns);
    if (keys.isEmpty() || choices.chance("then the id", 50)) {
      keys.remove(relation.id);
      keys.add(relation.id);
    }
    if (choices.chance("widened", 20)) {
      keys.replaceAll(
          key ->
              key.type == Type.INT
                  ? new Column("CAST(" + key.sql + " AS bigint)", Type.BIGINT)
                  : key);
    }
    SelectList select = new SelectList();
    List<String> names = keys.stream().map(key -> select.add(key, Role.KEY)).collect(toList());
    select.addPayload(choices, relation, keys);
    Query uncut = select.from(relation);
    int k = choices.oneOf("k", 2, 2, 2, 3, 151, 1001);
    String cut = "\nORDER BY " + TopN.orderList(choices, names) + " LIMIT " + k;
    return new Query(uncut.sql + cut, uncut.sql, uncut.outputs, true);
  }

  /** In the one direction in which Hive makes use of the key. */
  private static Query byForeignKey(Choices choices) {
    Relation relation = Relations.foreignKey();
    SelectList select = new SelectList();
    String order = select.add(relation.columns.get(0), Role.KEY) + " ASC NULLS LAST";
    for (Column key : choices.some("key", 1, relation.columns.subList(1, 3))) {
      order += ", " + TopN.orderList(choices, singletonList(select.add(key, Role.KEY)));
    }
    select.add(relation.id, Role.PAYLOAD);
    Query uncut = select.from(relation);
    return new Query(
        uncut.sql + "\nORDER BY " + order + " LIMIT " + TopN.k(choices),
        uncut.sql,
        uncut.outputs,
        true);
  }

  private static Relation relation(Choices choices, boolean isWindow) {
    // Each takes as long as ten others.
    if (choices.chance("large", isWindow ? 2 : 1)) {
      return Relations.large();
    }
    return choices.chance("grouped", isWindow ? 10 : 40)
        ? Relations.groups(choices.in("below"))
        : Relations.rows(choices.in("below"));
  }

  /** Two readers of the same rows, whose scans and sinks Hive may merge. */
  private static Query union(Choices choices, TopN top) {
    Query uncut = top.uncut();
    boolean isShared = choices.chance("shared", 60);
    String select = isShared ? "SELECT * FROM shared" : uncut.sql;
    String with = isShared ? "WITH shared AS (" + uncut.sql + ")\n" : "";
    String first = top.cut(choices.in("first"), select).sql;
    String second =
        choices.chance("second uncut", 25) ? select : top.cut(choices.in("second"), select).sql;
    String template =
        "SELECT 1 AS branch, a.* FROM (%s) a\nUNION ALL\nSELECT 2 AS branch, b.* FROM (%s) b";
    List<Query.Output> outputs = new ArrayList<>(uncut.outputs);
    outputs.add(0, new Query.Output("branch", Type.INT, Role.KEY));
    return new Query(
        with + String.format(template, first, second),
        String.format(template, uncut.sql, uncut.sql),
        outputs,
        false);
  }

  /** A lookup, which keeps each row once. */
  private static Query joined(Choices choices, Query query) {
    Optional<Query.Output> id =
        query.outputs.stream().filter(output -> output.role == Role.PAYLOAD).findFirst();
    if (!id.isPresent()) {
      return query;
    }
    String select = "SELECT top.*, lookup.c_int AS found";
    String join =
        String.format(
            " LEFT JOIN %s lookup ON top.%s%s = lookup.id",
            Layout.SMALL.tableName(), id.get().name, choices.oneOf("on", "", " % 400"));
    List<Query.Output> outputs = new ArrayList<>(query.outputs);
    outputs.add(new Query.Output("found", Type.INT, Role.PAYLOAD));
    return new Query(
        over(query.sql, select, join), over(query.candidates, select, join), outputs, false);
  }

  private static Query counted(Query query) {
    List<Query.Output> outputs = new ArrayList<>(query.determined());
    String keys = Query.names(outputs);
    outputs.add(new Query.Output("copies", Type.BIGINT, Role.KEY));
    String sql = over(query.sql, "SELECT " + keys + ", count(*) AS copies", " GROUP BY " + keys);
    return new Query(sql, sql, outputs, false);
  }

  /** In the order of every determined column, so that ties are still open only in the payload. */
  private static Query limited(Choices choices, Query query) {
    List<String> keys = query.determined().stream().map(output -> output.name).collect(toList());
    String limit = " ORDER BY " + TopN.orderList(choices, keys) + " LIMIT " + TopN.k(choices);
    return new Query(over(query.sql, "SELECT *", limit), query.candidates, query.outputs, true);
  }

  /** Hive allows {@code WITH} only at the start of a statement. */
  private static String over(String sql, String select, String rest) {
    int start = sql.startsWith("WITH") ? sql.indexOf("SELECT 1 AS branch") : 0;
    return sql.substring(0, start)
        + select
        + " FROM ("
        + sql.substring(start)
        + ") top\n"
        + rest.trim();
  }
}
