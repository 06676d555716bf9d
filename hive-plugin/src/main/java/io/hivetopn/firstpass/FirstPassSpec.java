package io.hivetopn.firstpass;

import io.hivetopn.key.BatchKeys;
import io.hivetopn.sketch.DistinctSketch;
import io.hivetopn.sketch.MaxSketch;
import io.hivetopn.sketch.Sketch;
import io.hivetopn.sketch.SumSketch;
import io.hivetopn.task.TaskShare;
import java.io.Serializable;

/** What the planner tells a first pass, the task that merges its sketches, and their filter. */
final class FirstPassSpec implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The aggregate that orders the groups. {@code MIN} is ascending, and the others descending. */
  enum Aggregate {
    COUNT,
    DISTINCT_COUNT,
    SUM,
    MAX,
    MIN;

    /** Then it is never NULL, and reads no magnitude. */
    boolean counts() {
      return this == COUNT || this == DISTINCT_COUNT;
    }
  }

  /** Of the candidates, among Hive's dynamic values. */
  final String id;

  final int k;
  final Aggregate aggregate;

  /** Whether a group comes first if its aggregate is NULL. */
  final boolean nullsFirst;

  /** The magnitude at which Hive's sum wraps around or becomes NULL. */
  final double overflow;

  /**
   * The group's keys, and as the order the aggregate's argument, if it has one. In row mode, an
   * index is a place among the operator's expressions, and its type is theirs.
   */
  final BatchKeys columns;

  final TaskShare share;

  FirstPassSpec(
      String id,
      int k,
      Aggregate aggregate,
      boolean nullsFirst,
      double overflow,
      BatchKeys columns,
      TaskShare share) {
    this.id = id;
    this.k = k;
    this.aggregate = aggregate;
    this.nullsFirst = nullsFirst;
    this.overflow = overflow;
    this.columns = columns;
    this.share = share;
  }

  Sketch newSketch(int buckets) {
    if (aggregate == Aggregate.DISTINCT_COUNT) {
      return new DistinctSketch(k, buckets);
    }
    return aggregate == Aggregate.COUNT || aggregate == Aggregate.SUM
        ? new SumSketch(k, buckets, overflow)
        : new MaxSketch(k, buckets);
  }
}
