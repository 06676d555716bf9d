package io.hivetopn.compare;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.antlr.runtime.tree.Tree;
import org.apache.commons.lang3.tuple.Pair;

/** Changes to the text of a statement. They must not overlap, and all else stays as written. */
final class Edits {
  private final Syntax syntax;

  /** By the offset at which a change starts: where it ends, and the new text. */
  private final NavigableMap<Integer, Pair<Integer, String>> changes = new TreeMap<>();

  Edits(Syntax syntax) {
    this.syntax = syntax;
  }

  void replace(Tree node, String text) {
    changes.put(syntax.start(node), Pair.of(syntax.end(node), text));
  }

  void insert(int offset, String text) {
    changes.put(offset, Pair.of(offset, text));
  }

  String result() {
    StringBuilder sql = new StringBuilder(syntax.sql());
    for (Map.Entry<Integer, Pair<Integer, String>> change : changes.descendingMap().entrySet()) {
      sql.replace(change.getKey(), change.getValue().getLeft(), change.getValue().getRight());
    }
    return sql.toString();
  }
}
