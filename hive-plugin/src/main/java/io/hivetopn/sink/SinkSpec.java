package io.hivetopn.sink;

import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.store.Bound;
import io.hivetopn.task.TaskShare;
import java.io.Serializable;

/** What the planner tells a sink. */
public final class SinkSpec implements Serializable {
  private static final long serialVersionUID = 1L;

  final CutoffId id;
  final Bound bound;

  /** The sink's key starts with so many group columns, and then so many order columns. */
  final int groupColumns;

  final int orderColumns;
  final TaskShare share;

  public SinkSpec(CutoffId id, Bound bound, int groupColumns, int orderColumns, TaskShare share) {
    this.id = id;
    this.bound = bound;
    this.groupColumns = groupColumns;
    this.orderColumns = orderColumns;
    this.share = share;
  }
}
