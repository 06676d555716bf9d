package io.hivetopn.sink;

import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.shuffle.BlockSpec;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import io.hivetopn.task.TaskShare;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What the planner tells a sink. */
public final class SinkSpec implements Serializable {
  private static final long serialVersionUID = 1L;

  final CutoffId id;
  final Bound bound;

  /** The sink's key starts with so many group columns, and then so many order columns. */
  final int groupColumns;

  final int orderColumns;

  /** Null if each row is a record of the shuffle. */
  final @Nullable BlockSpec blocks;

  final TaskShare share;

  public SinkSpec(
      CutoffId id,
      Bound bound,
      int groupColumns,
      int orderColumns,
      @Nullable BlockSpec blocks,
      TaskShare share) {
    this.blocks = blocks;
    this.id = id;
    this.bound = bound;
    this.groupColumns = groupColumns;
    this.orderColumns = orderColumns;
    this.share = share;
  }

  /** For a sink that sends all its rows, in blocks. */
  static SinkSpec unpruned(BlockSpec blocks, TaskShare share) {
    return new SinkSpec(
        new CutoffId(CutoffId.Scope.TASK),
        new Bound(TiePolicy.ROWS, Integer.MAX_VALUE),
        0,
        0,
        blocks,
        share);
  }

  boolean prunes() {
    return bound.k() < Integer.MAX_VALUE;
  }
}
