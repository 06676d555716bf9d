package io.hivetopn.compare;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.antlr.runtime.tree.Tree;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/**
 * Rewrites a query so that it has one right answer, which is among those of the original.
 *
 * <pre>
 * ORDER BY price LIMIT 3                 ORDER BY price, hash(*), … LIMIT 3
 * row_number() OVER (PARTITION BY id)    row_number() OVER (PARTITION BY id ORDER BY hash(*), …)
 * </pre>
 *
 * A {@code rank} or a {@code RANGE} frame treats rows that tie alike, and must keep its order.
 */
final class TieBreak {
  private static final String[] BY_POSITION = {
    "row_number", "ntile", "lead", "lag", "first_value", "last_value"
  };

  private final Syntax query;
  private final String direction;
  private final Edits edits;

  private TieBreak(String sql, String direction) {
    query = Syntax.of(sql);
    this.direction = direction;
    edits = new Edits(query);
  }

  static String oneWay(String query) {
    return new TieBreak(query, "ASC").rewrite();
  }

  static String otherWay(String query) {
    return new TieBreak(query, "DESC").rewrite();
  }

  private String rewrite() {
    query.all(HiveParser.TOK_LIMIT).forEach(this::breakLimit);
    for (Tree window : query.all(HiveParser.TOK_WINDOWSPEC)) {
      if (users(window).stream().allMatch(use -> dependsOnPosition(use, window))) {
        breakWindow(window);
      }
    }
    return edits.result();
  }

  private void breakLimit(Tree limit) {
    Tree select = limit.getParent();
    Optional<Tree> order = order(select);
    String key = key("*");
    if (order.isPresent()) {
      edits.insert(query.end(order.get()), ", " + key);
    } else if (!has(select, HiveParser.TOK_DISTRIBUTEBY)
        && !has(select, HiveParser.TOK_CLUSTERBY)) {
      edits.insert(query.start(limit), "ORDER BY " + key + " ");
    }
  }

  private void breakWindow(Tree window) {
    String key = key(columnsBeside(window));
    Optional<Tree> keys = Syntax.child(window, HiveParser.TOK_PARTITIONINGSPEC);
    if (keys.isPresent()) {
      if (order(keys.get()).isPresent()) {
        edits.insert(query.end(keys.get()), ", " + key);
      } else if (StringUtils.startsWithIgnoreCase(query.text(keys.get()), "PARTITION")) {
        edits.insert(query.end(keys.get()), " ORDER BY " + key);
      }
    } else if (window.getChildCount() == 0) {
      edits.replace(window, "(ORDER BY " + key + ")");
    }
  }

  /** The first hash is the same for (0, 31) and (1, 0). The second is not sound for every type. */
  private String key(String columns) {
    return String.format("hash(%1$s) %2$s, murmur_hash(%1$s) %2$s", columns, direction);
  }

  /** Hive 3.1 refuses {@code *} over a join whose tables share a name, so name what is selected. */
  private String columnsBeside(Tree window) {
    Tree insert = window.getAncestor(HiveParser.TOK_INSERT);
    boolean hasOneSource =
        Syntax.child(insert.getParent(), HiveParser.TOK_FROM)
            .map(from -> has(from, HiveParser.TOK_TABREF) || has(from, HiveParser.TOK_SUBQUERY))
            .orElse(true);
    List<String> columns = new ArrayList<>();
    if (!hasOneSource) {
      Syntax.children(insert.getChild(1), HiveParser.TOK_SELEXPR)
          .forEach(item -> addInputs(item.getChild(0), columns));
    }
    return columns.isEmpty() || columns.contains("*") ? "*" : String.join(", ", columns);
  }

  /** The largest parts of an expression that read a column and have no window. */
  private void addInputs(Tree expression, List<String> inputs) {
    if (expression.getType() == HiveParser.TOK_WINDOWSPEC) {
      return;
    }
    if (Syntax.contains(expression, HiveParser.TOK_WINDOWSPEC)) {
      Syntax.children(expression).forEach(part -> addInputs(part, inputs));
    } else if (Syntax.contains(expression, HiveParser.TOK_TABLE_OR_COL)
        || expression.getType() == HiveParser.TOK_ALLCOLREF) {
      inputs.add(query.text(expression));
    }
  }

  /** The window itself if it follows an {@code OVER}; otherwise those that give its name. */
  private List<Tree> users(Tree window) {
    Tree parent = window.getParent();
    return query.all(HiveParser.TOK_WINDOWSPEC).stream()
        .filter(
            use ->
                parent.getType() == HiveParser.TOK_WINDOWDEF
                    ? Syntax.child(use, HiveParser.Identifier)
                        .filter(
                            name -> name.getText().equalsIgnoreCase(parent.getChild(0).getText()))
                        .isPresent()
                    : use.equals(window))
        .collect(toList());
  }

  /** The parser calls a {@code ROWS} frame a range, and a {@code RANGE} frame values. */
  private static boolean dependsOnPosition(Tree use, Tree window) {
    String function = use.getParent().getChild(0).getText();
    return StringUtils.equalsAnyIgnoreCase(function, BY_POSITION)
        || has(use, HiveParser.TOK_WINDOWRANGE)
        || (has(window, HiveParser.TOK_WINDOWRANGE)
            && !StringUtils.endsWithIgnoreCase(function, "rank"));
  }

  private static Optional<Tree> order(Tree node) {
    Optional<Tree> order = Syntax.child(node, HiveParser.TOK_ORDERBY);
    return order.isPresent() ? order : Syntax.child(node, HiveParser.TOK_SORTBY);
  }

  private static boolean has(Tree node, int type) {
    return Syntax.child(node, type).isPresent();
  }
}
