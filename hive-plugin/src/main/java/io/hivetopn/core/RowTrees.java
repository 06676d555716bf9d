package io.hivetopn.core;

import static io.hivetopn.core.Arena.NONE;
import static io.hivetopn.core.Rows.LEFT;
import static io.hivetopn.core.Rows.NEXT_TIE;
import static io.hivetopn.core.Rows.RIGHT;
import static io.hivetopn.core.Rows.TIE_COUNT;

/**
 * A partition's rows as a treap: one node for each distinct key, with its ties chained behind it.
 * The worst key is the rightmost. A node's priority is a hash of its address, and takes no space.
 *
 * <p>A heap would be shallower, but cannot tell whether it holds a key already, which two of the
 * three tie policies must know. It also needs an array that grows, where a tree needs a root. For k
 * = 1 the tree is that root alone.
 */
final class RowTrees {
  private RowTrees() {}

  /** Links in a row that has this key, and returns the new root. */
  static int insert(Rows rows, int root, int row, RowKey key) {
    if (root == NONE) {
      return row;
    }
    int order = rows.compare(key, root);
    if (order == 0) {
      rows.set(row, TIE_COUNT, 0);
      rows.set(row, NEXT_TIE, rows.get(root, NEXT_TIE));
      rows.set(root, NEXT_TIE, row);
      rows.set(root, TIE_COUNT, rows.get(root, TIE_COUNT) + 1);
      return root;
    }
    int side = order < 0 ? LEFT : RIGHT;
    int child = insert(rows, rows.get(root, side), row, key);
    if (child != row || Bytes.mix(child) <= Bytes.mix(root)) {
      rows.set(root, side, child);
      return root;
    }
    int otherSide = order < 0 ? RIGHT : LEFT;
    rows.set(root, side, rows.get(child, otherSide));
    rows.set(child, otherSide, root);
    return child;
  }

  /** Whether an inserted row became a node, its key being new. */
  static boolean isNode(Rows rows, int row) {
    return rows.get(row, TIE_COUNT) > 0;
  }

  static int worst(Rows rows, int root) {
    int node = root;
    for (int right = rows.get(node, RIGHT); right != NONE; right = rows.get(node, RIGHT)) {
      node = right;
    }
    return node;
  }

  /** Frees one of the rows behind a node, which must have ties. */
  static void removeTie(Rows rows, int node) {
    int tie = rows.get(node, NEXT_TIE);
    rows.set(node, NEXT_TIE, rows.get(tie, NEXT_TIE));
    rows.set(node, TIE_COUNT, rows.get(node, TIE_COUNT) - 1);
    rows.free(tie);
  }

  /** Frees every row of the worst key, and returns the new root. */
  static int removeWorst(Rows rows, int root) {
    int right = rows.get(root, RIGHT);
    if (right != NONE) {
      rows.set(root, RIGHT, removeWorst(rows, right));
      return root;
    }
    while (rows.get(root, NEXT_TIE) != NONE) {
      removeTie(rows, root);
    }
    int left = rows.get(root, LEFT);
    rows.free(root);
    return left;
  }
}
