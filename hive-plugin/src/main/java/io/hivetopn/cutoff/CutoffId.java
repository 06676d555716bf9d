package io.hivetopn.cutoff;

import java.util.UUID;

/** Names the cutoffs of one operator of one query, and says how far they may go. */
public final class CutoffId {
  /** Who may use a cutoff that a task has found. */
  public enum Scope {
    /** Only that attempt at that task. */
    TASK,
    /**
     * Every task of the operator. Sound only if the rows behind the cutoff reach the reducer
     * whatever becomes of the attempt that saw them, which the planner has to prove.
     */
    QUERY
  }

  private static final String SEPARATOR = "/";

  private final UUID query;
  private final String operator;
  final Scope scope;

  /**
   * Names an operator of a plan.
   *
   * @param query new for each compilation, which Hive's own id for a query is not
   */
  public CutoffId(UUID query, String operator, Scope scope) {
    this.query = query;
    this.operator = operator;
    this.scope = scope;
  }

  public static CutoffId decode(String encoded) {
    String[] fields = encoded.split(SEPARATOR, -1);
    return new CutoffId(UUID.fromString(fields[0]), fields[1], Scope.valueOf(fields[2]));
  }

  public String encode() {
    return String.join(SEPARATOR, query.toString(), operator, scope.name());
  }
}
