package io.hivetopn.qtests.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;

/** The rows that a limit or a window chooses from. No tie decides which they are. */
final class Relation {
  /** All that follows {@code FROM}, up to an {@code ORDER BY}. */
  final String from;

  /** What can be selected; a column that is listed twice is likelier to be. */
  final List<Column> columns;

  /** An int that is unique, unless a join or a union has repeated the row. */
  final Column id;

  /** Empty unless the rows are groups. */
  final List<Column> groupKeys;

  Relation(String from, List<Column> columns, Column id, List<Column> groupKeys) {
    this.from = from;
    this.columns = columns;
    this.id = id;
    this.groupKeys = groupKeys;
  }

  /** The same rows from a subquery, to which any clause can be added. */
  Relation nested() {
    List<Column> selected = new ArrayList<>(new LinkedHashSet<>(columns));
    List<Column> named = new ArrayList<>();
    StringBuilder select = new StringBuilder("(SELECT " + id.sql + " AS id");
    for (Column column : selected) {
      String name = "g" + named.size();
      select.append(", ").append(column.sql).append(" AS ").append(name);
      named.add(new Column(name, column.type));
    }
    return new Relation(
        select + "\nFROM " + from + ") g",
        named,
        new Column("id", Type.INT),
        Collections.emptyList());
  }
}
