package io.hivetopn.compare;

import static java.util.stream.Collectors.toList;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.TokenStream;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.ql.parse.ParseResult;

/** A statement as Hive's parser sees it, and where in the text each node stands. */
final class Syntax {
  private final String sql;
  private final Tree root;
  private final TokenStream tokens;

  private Syntax(String sql, ParseResult parsed) {
    this.sql = sql;
    // The parser hangs the statement and the end of the input under a node with no token.
    root = parsed.getTree().getChild(0);
    tokens = parsed.getTokenRewriteStream();
  }

  static Syntax of(String sql) {
    try {
      return new Syntax(sql, new ParseDriver().parse(sql));
    } catch (ParseException e) {
      throw new NotComparedException("Hive's parser rejects it: " + e.getMessage());
    }
  }

  String sql() {
    return sql;
  }

  Tree root() {
    return root;
  }

  /** The nodes of a type, at any depth. */
  List<Tree> all(int type) {
    return under(root, type);
  }

  static boolean contains(Tree top, int type) {
    return !under(top, type).isEmpty();
  }

  static List<Tree> under(Tree top, int type) {
    List<Tree> found = new ArrayList<>();
    // A long chain of ORs or unions is as deep as it is long.
    for (Deque<Tree> pending = new ArrayDeque<>(Collections.singleton(top)); !pending.isEmpty(); ) {
      Tree node = pending.remove();
      if (node.getType() == type) {
        found.add(node);
      }
      pending.addAll(children(node));
    }
    return found;
  }

  static List<Tree> children(Tree node) {
    List<Tree> children = new ArrayList<>();
    for (int i = 0; i < node.getChildCount(); i++) {
      children.add(node.getChild(i));
    }
    return children;
  }

  static List<Tree> children(Tree node, int type) {
    return children(node).stream().filter(child -> child.getType() == type).collect(toList());
  }

  static Optional<Tree> child(Tree node, int type) {
    return children(node, type).stream().findFirst();
  }

  /** The offset of a node's first character. Only for a node that one grammar rule has made. */
  int start(Tree node) {
    return ((CommonToken) tokens.get(node.getTokenStartIndex())).getStartIndex();
  }

  /** The offset after its last character. */
  int end(Tree node) {
    return ((CommonToken) tokens.get(node.getTokenStopIndex())).getStopIndex() + 1;
  }

  /** From the statement, not from the tokens, which have lost their quotes and hints. */
  String text(Tree node) {
    return sql.substring(start(node), end(node));
  }
}
