package io.hivetopn.qtests.differential;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.joining;

import io.hivetopn.qtests.differential.Query.Role;
import java.util.List;

/**
 * Queries that use only the first rows of each group, with neither a filter on a rank nor a limit
 * on keys.
 */
final class Extremes {
  private final Choices choices;
  private final Relation rows;
  private final List<Column> group;
  private final Column value;
  private final SelectList select = new SelectList();

  private Extremes(Choices choices) {
    this.choices = choices;
    Relation below = Relations.rows(choices.in("below"));
    // Hive's vectorized windows fail on one.
    below.columns.removeIf(column -> column.sql.contains("struct"));
    rows = below.nested();
    group = choices.some("group key", choices.oneOf("group keys", 1, 1, 2), rows.columns);
    if (group.isEmpty()) {
      group.add(rows.id);
    }
    List<Column> values = choices.some("value", 1, rows.columns);
    value = values.isEmpty() ? rows.id : values.get(0);
  }

  static Query generate(Choices choices) {
    Extremes extremes = new Extremes(choices);
    switch (choices.below("kind", 4)) {
      case 0:
        return extremes.groupsByExtreme();
      case 1:
        return extremes.rowsAtExtreme();
      case 2:
        return extremes.firstValues();
      default:
        return extremes.pivot();
    }
  }

  static Query ofATable(Choices choices) {
    Relation table = Relations.clustered(choices.in("below"));
    // A vectorized max finds a NaN only if it comes first.
    table.columns.removeIf(column -> column.type == Type.ODD_DOUBLE);
    Column value = table.columns.get(choices.below("value", table.columns.size()));
    SelectList select = new SelectList();
    select.add(
        new Column(choices.oneOf("function", "max(", "min(") + value.sql + ")", value.type),
        Role.KEY);
    return select.from(table);
  }

  private Query groupsByExtreme() {
    boolean isMax = choices.chance("max", 50);
    boolean breaksTies = choices.chance("further keys", 40);
    String extreme = (isMax ? "max(" : "min(") + value.sql + ")";
    String order = select.add(new Column(extreme, value.type), Role.KEY);
    order += isMax != choices.chance("wrong direction", 10) ? " DESC" : " ASC";
    order += choices.chance("nulls first", 35) ? " NULLS FIRST" : " NULLS LAST";
    for (Column key : group) {
      String name = select.add(key, breaksTies ? Role.KEY : Role.PAYLOAD);
      order += breaksTies ? ", " + name + " ASC NULLS LAST" : "";
    }
    Query uncut = select.from(rows);
    String where = choices.chance("not null", 30) ? " WHERE " + value.sql + " IS NOT NULL" : "";
    String groups = uncut.sql + where + "\nGROUP BY " + list(group);
    String sql = groups + "\nORDER BY " + order + " LIMIT " + TopN.k(choices);
    return new Query(sql, groups, uncut.outputs, true);
  }

  private Query rowsAtExtreme() {
    select.add(rows.id, Role.KEY);
    String own = select.add(value, Role.KEY);
    String call =
        choices.oneOf("function", "max(", "min(")
            + value.sql
            + ") OVER (PARTITION BY "
            + list(group)
            + ")";
    String extreme = select.add(new Column(call, value.type), Role.KEY);
    Query uncut = select.from(rows);
    String sql = "SELECT * FROM (" + uncut.sql + ") extremes\nWHERE " + own + " = " + extreme;
    return new Query(sql, sql, uncut.outputs, false);
  }

  /** Of the first order key, so that no tie decides it. */
  private Query firstValues() {
    group.forEach(key -> select.add(key, Role.KEY));
    select.add(new Column("first_value(" + value.sql + ")" + over(), value.type), Role.KEY);
    Query all = select.from(rows);
    String sql = all.sql.replaceFirst("SELECT", "SELECT DISTINCT");
    return new Query(sql, sql, all.outputs, false);
  }

  private Query pivot() {
    String ranking = choices.oneOf("function", "row_number()", "rank()", "dense_rank()");
    group.forEach(key -> select.add(key, Role.KEY));
    for (int i = choices.oneOf("aggregates", 1, 2, 3); i > 0; i--) {
      Choices own = choices.in("aggregate" + i);
      String condition =
          "r " + own.oneOf("test", "= ", "= ", "<= ", "< ") + own.oneOf("rank", 1, 2, 3, 40);
      String otherwise = own.chance("else", 10) ? " ELSE " + value.sql : "";
      String read = "(CASE WHEN " + condition + " THEN " + value.sql + otherwise + " END)";
      // A vectorized max finds a NaN only if it comes first, and a shuffle leaves that to chance.
      select.add(
          value.type == Type.ODD_DOUBLE || own.chance("count", 40)
              ? new Column("count" + read, Type.BIGINT)
              : new Column("max" + read, value.type),
          Role.KEY);
    }
    String from =
        String.format(
            "(SELECT *, %s%s AS r FROM %s) pivoted\nGROUP BY %s",
            ranking, over(), rows.from, list(group));
    return select.from(new Relation(from, rows.columns, rows.id, group));
  }

  private String over() {
    return " OVER (PARTITION BY "
        + list(group)
        + " ORDER BY "
        + TopN.orderList(choices, singletonList(value.sql))
        + ")";
  }

  private static String list(List<Column> columns) {
    return columns.stream().map(column -> column.sql).collect(joining(", "));
  }
}
