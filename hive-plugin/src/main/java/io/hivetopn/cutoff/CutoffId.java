package io.hivetopn.cutoff;

import java.io.Serializable;
import java.util.UUID;

/** Names the cutoffs of one operator of one query, and says how far they may go. */
public final class CutoffId implements Serializable {
  private static final long serialVersionUID = 1L;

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

  /** New for each compilation, which Hive's own ids for a query and an operator are not. */
  final String name = UUID.randomUUID().toString();

  final Scope scope;

  public CutoffId(Scope scope) {
    this.scope = scope;
  }
}
