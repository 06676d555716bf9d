package io.hivetopn.qtests.differential;

import io.hivetopn.qtests.differential.Query.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;

/** {@code ORDER BY}, {@code SORT BY} or neither, and then {@code LIMIT}. */
final class Limit implements TopN {
  private final List<String> keyNames = new ArrayList<>();
  private final Query uncut;

  Limit(Choices choices, Relation relation) {
    List<Column> keys =
        relation.groupKeys.isEmpty() ? rowKeys(choices, relation) : groupKeys(choices, relation);
    SelectList select = new SelectList();
    keys.forEach(key -> keyNames.add(select.add(key, Role.KEY)));
    select.addPayload(choices, relation, keys);
    uncut = select.from(relation);
  }

  @Override
  public Query uncut() {
    return uncut;
  }

  @Override
  public Query cut(Choices choices, String select) {
    boolean isSortBy = choices.chance("sort by", 12);
    String sql = select;
    if (!keyNames.isEmpty()) {
      sql += (isSortBy ? "\nSORT BY " : "\nORDER BY ") + TopN.orderList(choices, keyNames);
    }
    sql += " LIMIT " + TopN.k(choices);
    // Hive can apply the offset of a SORT BY twice.
    if (!isSortBy && choices.chance("offset", 25)) {
      sql += " OFFSET " + choices.oneOf("offset rows", 1, 7, 126, 1000);
    }
    return new Query(sql, uncut.sql, uncut.outputs, !isSortBy);
  }

  private static List<Column> rowKeys(Choices choices, Relation relation) {
    List<Column> keys = choices.some("key", choices.oneOf("keys", 1, 1, 2, 2, 3), relation.columns);
    return keys.isEmpty() ? Collections.singletonList(relation.id) : keys;
  }

  private static List<Column> groupKeys(Choices choices, Relation relation) {
    List<Column> keys = new ArrayList<>(relation.groupKeys);
    if (choices.chance("reversed", 20)) {
      Collections.reverse(keys);
    }
    keys.subList(Math.min(keys.size(), choices.oneOf("keys", 2, 2, 2, 1, 1, 0)), keys.size())
        .clear();
    if (choices.chance("further key", 30)) {
      keys.addAll(choices.some("key", 1, relation.columns));
    }
    return new ArrayList<>(new LinkedHashSet<>(keys));
  }
}
