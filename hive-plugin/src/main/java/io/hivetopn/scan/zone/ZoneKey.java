package io.hivetopn.scan.zone;

import io.hivetopn.key.KeySpec;
import java.io.Serializable;

/** An order key that is a column of the table as it stands, so that zones can be judged by it. */
public final class ZoneKey implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The index of a partition column, which no file stores. */
  public static final int PARTITION_COLUMN = -1;

  public final String name;

  /** Its index is the column's place among those that the table stores. */
  public final KeySpec column;

  public ZoneKey(String name, KeySpec column) {
    this.name = name;
    this.column = column;
  }

  public boolean isPartitionColumn() {
    return column.index == PARTITION_COLUMN;
  }
}
