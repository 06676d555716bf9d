package io.hivetopn.spec;

import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.store.Bound;

/** What the planner tells a sink. */
public final class SinkSpec {
  private static final String SEPARATOR = " ";

  public final CutoffId id;
  public final Bound bound;

  /** The sink's key starts with so many group columns, and then so many order columns. */
  public final int groupColumns;

  public final int orderColumns;

  public final MemoryShare memory;

  public SinkSpec(
      CutoffId id, Bound bound, int groupColumns, int orderColumns, MemoryShare memory) {
    this.id = id;
    this.bound = bound;
    this.groupColumns = groupColumns;
    this.orderColumns = orderColumns;
    this.memory = memory;
  }

  public static SinkSpec decode(String encoded) {
    String[] fields = encoded.split(SEPARATOR, 5);
    return new SinkSpec(
        CutoffId.decode(fields[0]),
        Bound.decode(fields[1]),
        Integer.parseInt(fields[2]),
        Integer.parseInt(fields[3]),
        MemoryShare.decode(fields[4]));
  }

  public String encode() {
    return String.join(
        SEPARATOR,
        id.encode(),
        bound.encode(),
        Integer.toString(groupColumns),
        Integer.toString(orderColumns),
        memory.encode());
  }
}
