package io.hivetopn.spec;

import io.hivetopn.key.BatchKeys;
import io.hivetopn.sketch.MaxSketch;
import io.hivetopn.sketch.Sketch;
import io.hivetopn.sketch.SumSketch;

/** What the planner tells a first pass, the task that merges its sketches, and their filter. */
public final class FirstPassSpec {
  /** The aggregate that orders the groups. {@code MIN} is ascending, and the others descending. */
  public enum Aggregate {
    COUNT,
    SUM,
    MAX,
    MIN
  }

  private static final String SEPARATOR = "\t";

  /** Of the candidates, among Hive's dynamic values. */
  public final String id;

  public final int k;
  public final Aggregate aggregate;

  /** Whether a group comes first if its aggregate is NULL. */
  public final boolean nullsFirst;

  /** The magnitude at which Hive's sum wraps around or becomes NULL. */
  public final double overflow;

  /**
   * The group's keys, and as the order the aggregate's argument, if it has one. In row mode, an
   * index is a place among the operator's expressions, and its type is theirs.
   */
  public final BatchKeys columns;

  public final MemoryShare memory;

  public FirstPassSpec(
      String id,
      int k,
      Aggregate aggregate,
      boolean nullsFirst,
      double overflow,
      BatchKeys columns,
      MemoryShare memory) {
    this.id = id;
    this.k = k;
    this.aggregate = aggregate;
    this.nullsFirst = nullsFirst;
    this.overflow = overflow;
    this.columns = columns;
    this.memory = memory;
  }

  public static FirstPassSpec decode(String encoded) {
    String[] fields = encoded.split(SEPARATOR, -1);
    return new FirstPassSpec(
        fields[0],
        Integer.parseInt(fields[1]),
        Aggregate.valueOf(fields[2]),
        Boolean.parseBoolean(fields[3]),
        Double.parseDouble(fields[4]),
        BatchKeys.decode(fields[5]),
        MemoryShare.decode(fields[6]));
  }

  public String encode() {
    return String.join(
        SEPARATOR,
        id,
        Integer.toString(k),
        aggregate.name(),
        Boolean.toString(nullsFirst),
        Double.toString(overflow),
        columns.encode(),
        memory.encode());
  }

  public Sketch newSketch(int buckets) {
    return aggregate == Aggregate.COUNT || aggregate == Aggregate.SUM
        ? new SumSketch(k, buckets, overflow)
        : new MaxSketch(k, buckets);
  }
}
