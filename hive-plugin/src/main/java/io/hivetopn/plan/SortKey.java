package io.hivetopn.plan;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** An expression that rows are ordered by. Direction and nulls are in Hive's own letters. */
final class SortKey {
  private static final char ANY = '?';

  final ExprNodeDesc expression;
  private final char direction;
  private final char nulls;

  private SortKey(ExprNodeDesc expression, char direction, char nulls) {
    this.expression = expression;
    this.direction = direction;
    this.nulls = nulls;
  }

  static SortKey of(ExprNodeDesc expression, boolean descending, boolean nullsFirst) {
    return new SortKey(expression, descending ? '-' : '+', nullsFirst ? 'a' : 'z');
  }

  /** For a consumer that takes keys in whichever order they arrive. */
  static SortKey inAnyDirection(ExprNodeDesc expression) {
    return new SortKey(expression, ANY, ANY);
  }

  static List<SortKey> listOf(List<ExprNodeDesc> expressions, String directions, String nulls) {
    List<SortKey> keys = new ArrayList<>();
    for (int i = 0; i < expressions.size(); i++) {
      keys.add(new SortKey(expressions.get(i), directions.charAt(i), nulls.charAt(i)));
    }
    return keys;
  }

  /** Leaves out keys that order nothing: constants, partition keys, and repeats. */
  static List<SortKey> effective(List<SortKey> keys, List<ExprNodeDesc> partition) {
    List<ExprNodeDesc> settled = new ArrayList<>(partition);
    List<SortKey> effective = new ArrayList<>();
    for (SortKey key : keys) {
      if (!Expressions.isConstant(key.expression)
          && !Expressions.contains(settled, key.expression)) {
        settled.add(key.expression);
        effective.add(key);
      }
    }
    return effective;
  }

  /** How many of the wanted keys, from the first, the actual ones provide. */
  static int commonPrefix(List<SortKey> wanted, List<SortKey> actual) {
    int length = 0;
    while (length < Math.min(wanted.size(), actual.size())
        && wanted.get(length).isMetBy(actual.get(length))) {
      length++;
    }
    return length;
  }

  boolean isDescending() {
    return direction == '-';
  }

  SortKey on(ExprNodeDesc other) {
    return new SortKey(other, direction, nulls);
  }

  private boolean isMetBy(SortKey actual) {
    return Expressions.same(expression, actual.expression)
        && (direction == ANY || (direction == actual.direction && nulls == actual.nulls));
  }

  @Override
  public String toString() {
    return expression.getExprString()
        + (isDescending() ? " DESC" : " ASC")
        + (nulls == 'a' ? " NULLS FIRST" : " NULLS LAST");
  }
}
