package io.hivetopn.compare;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Puts a query into the {@code FROM} of another, where Hive's rules are stricter. */
final class Subquery {
  static final String ALIAS = "topn_answer";

  private Subquery() {}

  /** A {@code WITH} stays in front. */
  static String select(String columns, String sql) {
    String query = withDistinctNames(sql);
    Syntax syntax = Syntax.of(query);
    int body = Syntax.child(syntax.root(), HiveParser.TOK_CTE).map(syntax::end).orElse(0);
    return String.format(
            "%s SELECT %s FROM (%s\n) %s",
            query.substring(0, body), columns, bare(query.substring(body).trim()), ALIAS)
        .trim();
  }

  /** {@code (SELECT …)} loses its parentheses, and {@code (…) UNION (…)} keeps them. */
  private static String bare(String query) {
    if (!query.startsWith("(") || !query.endsWith(")")) {
      return query;
    }
    try {
      return bare(Syntax.of(query.substring(1, query.length() - 1).trim()).sql());
    } catch (NotComparedException notAPair) {
      return query;
    }
  }

  /** {@code SELECT a.id, b.id} becomes {@code SELECT a.id, b.id AS topn_column_1}. */
  private static String withDistinctNames(String sql) {
    Syntax query = Syntax.of(sql);
    Edits edits = new Edits(query);
    Set<String> names = new HashSet<>();
    Tree insert = Syntax.children(query.root(), HiveParser.TOK_INSERT).get(0);
    for (Tree item : Syntax.children(insert.getChild(1), HiveParser.TOK_SELEXPR)) {
      boolean hasAlias = item.getChildCount() > 1;
      Tree value = item.getChild(0);
      if (!hasAlias
          && value.getType() != HiveParser.TOK_TABLE_OR_COL
          && value.getType() != HiveParser.DOT) {
        continue;
      }
      Tree name = hasAlias ? item.getChild(1) : value.getChild(value.getChildCount() - 1);
      if (!names.add(name.getText().toLowerCase(Locale.ROOT))) {
        String other = "topn_column_" + item.getChildIndex();
        if (hasAlias) {
          edits.replace(name, other);
        } else {
          edits.insert(query.end(item), " AS " + other);
        }
      }
    }
    return edits.result();
  }
}
