package io.hivetopn.qtests.differential;

import io.hivetopn.qtests.differential.Query.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Collects the columns of a query, and names each after its role: key0, place1, payload2. */
final class SelectList {
  private final List<String> items = new ArrayList<>();
  private final List<Query.Output> outputs = new ArrayList<>();

  /** Returns the column's name. */
  String add(Column column, Role role) {
    String name = role.name().toLowerCase(Locale.ROOT) + outputs.size();
    items.add(column.sql + " AS " + name);
    outputs.add(new Query.Output(name, column.type, role));
    return name;
  }

  /** Adds the id, and some other columns that are not among the keys. */
  void addPayload(Choices choices, Relation relation, List<Column> keys) {
    if (choices.chance("payload", 90) || outputs.isEmpty()) {
      List<Column> payload =
          choices.some("payload", choices.oneOf("width", 0, 3, 3, 9), relation.columns);
      payload.remove(relation.id);
      payload.removeAll(keys);
      add(relation.id, Role.PAYLOAD);
      payload.forEach(column -> add(column, Role.PAYLOAD));
    }
  }

  Query from(Relation relation) {
    String sql = "SELECT " + String.join(",\n  ", items) + "\nFROM " + relation.from;
    return new Query(sql, sql, outputs, false);
  }
}
