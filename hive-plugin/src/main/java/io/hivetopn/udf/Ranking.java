package io.hivetopn.udf;

import java.util.Comparator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;

/** Which of two keys is the better. All the groups of one call share it. */
final class Ranking {
  enum Best {
    GREATEST,
    LEAST
  }

  /** Who stays when a new row ties with the worst of a full set. */
  enum Tie {
    HELD_ROW_STAYS,
    NEW_ROW_ENTERS
  }

  final ObjectInspector keyType;
  final Comparator<BestRows.Row> worstFirst;

  private final SortOrder order;
  private final Best best;
  private final Tie tie;

  Ranking(ObjectInspector keyType, Best best, Tie tie) {
    this.keyType = keyType;
    this.best = best;
    this.tie = tie;
    order = SortOrder.of(keyType);
    SortOrder copies = SortOrder.of(Copies.inspector(keyType));
    worstFirst =
        best == Best.GREATEST
            ? (a, b) -> copies.compare(a.key, b.key)
            : (a, b) -> copies.compare(b.key, a.key);
  }

  /** Whether a key that is still in its row takes the place of a held one. */
  boolean displaces(Object key, Object held) {
    int sign = order.compare(key, held);
    return sign == 0 ? tie == Tie.NEW_ROW_ENTERS : (sign > 0) == (best == Best.GREATEST);
  }
}
