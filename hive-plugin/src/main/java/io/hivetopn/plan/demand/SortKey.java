package io.hivetopn.plan.demand;

import io.hivetopn.plan.graph.Expressions;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** An expression that rows are ordered by. Direction and nulls are in Hive's own letters. */
public final class SortKey {
  private static final char ANY = '?';

  public final ExprNodeDesc expression;
  private final char direction;
  private final char nulls;

  private SortKey(ExprNodeDesc expression, char direction, char nulls) {
    this.expression = expression;
    this.direction = direction;
    this.nulls = nulls;
  }

  public static SortKey of(ExprNodeDesc expression, boolean descending, boolean nullsFirst) {
    return new SortKey(expression, descending ? '-' : '+', nullsFirst ? 'a' : 'z');
  }

  /** For a consumer that takes keys in whichever order they arrive. */
  static SortKey inAnyDirection(ExprNodeDesc expression) {
    return new SortKey(expression, ANY, ANY);
  }

  public static List<SortKey> listOf(
      List<ExprNodeDesc> expressions, String directions, String nulls) {
    List<SortKey> keys = new ArrayList<>();
    for (int i = 0; i < expressions.size(); i++) {
      keys.add(new SortKey(expressions.get(i), directions.charAt(i), nulls.charAt(i)));
    }
    return keys;
  }

  /** Leaves out keys that order nothing: constants, group keys, and repeats. */
  public static List<SortKey> effective(List<SortKey> keys, List<ExprNodeDesc> group) {
    List<ExprNodeDesc> settled = new ArrayList<>(group);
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
  public static int commonPrefix(List<SortKey> wanted, List<SortKey> actual) {
    int length = 0;
    while (length < Math.min(wanted.size(), actual.size())
        && wanted.get(length).isMetBy(actual.get(length))) {
      length++;
    }
    return length;
  }

  public boolean isDescending() {
    return direction == '-';
  }

  public boolean nullsFirst() {
    return nulls == 'a';
  }

  public SortKey on(ExprNodeDesc other) {
    return new SortKey(other, direction, nulls);
  }

  private boolean isMetBy(SortKey actual) {
    return Expressions.same(expression, actual.expression)
        && (direction == ANY || (direction == actual.direction && nulls == actual.nulls));
  }

  /** As in SQL, given the expression's name. */
  public String describe(String name) {
    return name
        + (isDescending() ? " DESC" : " ASC")
        + (nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
  }
}
