package io.hivetopn.compare;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import java.util.ArrayList;
import java.util.List;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Finds the queries whose rows a statement returns or writes. */
final class InnerQueries {
  private InnerQueries() {}

  /** Several for a multi-insert, and none for a statement that is not of these kinds. */
  static List<String> of(Syntax statement) {
    Tree root = statement.root();
    switch (root.getType()) {
      case HiveParser.TOK_QUERY:
        if (!Syntax.contains(root, HiveParser.TOK_FROM)) {
          return emptyList();
        }
        List<Tree> inserts = Syntax.children(root, HiveParser.TOK_INSERT);
        return inserts.size() == 1 && !AllowList.writes(inserts.get(0))
            ? singletonList(statement.sql())
            : ofInserts(statement, inserts);
      case HiveParser.TOK_CREATETABLE:
        return Syntax.child(root, HiveParser.TOK_QUERY)
            .map(query -> singletonList(statement.sql().substring(statement.start(query))))
            .orElse(emptyList());
      case HiveParser.TOK_MERGE:
        return singletonList("SELECT * FROM " + statement.text(root.getChild(1)));
      default:
        return emptyList();
    }
  }

  /**
   * Cuts out where the rows go, and keeps what stands before the first {@code INSERT} for each.
   *
   * <pre>
   * WITH w AS (…) FROM w INSERT INTO a SELECT x INSERT INTO b SELECT y
   *   WITH w AS (…) FROM w SELECT x
   *   WITH w AS (…) FROM w SELECT y
   * </pre>
   */
  private static List<String> ofInserts(Syntax statement, List<Tree> inserts) {
    String sql = statement.sql();
    String shared = sql.substring(0, start(statement, inserts.get(0)));
    List<String> queries = new ArrayList<>();
    for (int i = 0; i < inserts.size(); i++) {
      Tree insert = inserts.get(i);
      int from =
          AllowList.writes(insert) ? statement.end(insert.getChild(0)) : statement.start(insert);
      int to = i + 1 < inserts.size() ? start(statement, inserts.get(i + 1)) : sql.length();
      queries.add((shared + sql.substring(from, to).trim()).trim());
    }
    return queries;
  }

  private static int start(Syntax statement, Tree insert) {
    return statement.start(AllowList.writes(insert) ? insert.getChild(0) : insert);
  }
}
