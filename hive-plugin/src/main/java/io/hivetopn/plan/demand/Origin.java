package io.hivetopn.plan.demand;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import java.util.List;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/** What fills one column of an operator's output. */
public final class Origin {
  /** How far the column can be followed. */
  public enum Kind {
    /** One expression, on one row of one input. */
    ROW,
    /** An aggregate or a window function, with its arguments on several rows. */
    FUNCTION,
    /** The operator has no input: it reads the column from a file or from memory. */
    SOURCE,
    UNKNOWN
  }

  static final Origin SOURCE = new Origin(Kind.SOURCE, "", emptyList(), 0);
  static final Origin UNKNOWN = new Origin(Kind.UNKNOWN, "", emptyList(), 0);

  public final Kind kind;

  /** The function's name, or empty where it only merges the partial results of its argument. */
  public final String function;

  public final List<ExprNodeDesc> expressions;

  /** The table's place in a join, and otherwise 0. */
  public final int input;

  private Origin(Kind kind, String function, List<ExprNodeDesc> expressions, int input) {
    this.kind = kind;
    this.function = function;
    this.expressions = expressions;
    this.input = input;
  }

  static Origin row(ExprNodeDesc expression, int input) {
    return new Origin(Kind.ROW, "", singletonList(expression), input);
  }

  static Origin function(String name, List<ExprNodeDesc> arguments) {
    return new Origin(Kind.FUNCTION, name, arguments, 0);
  }
}
