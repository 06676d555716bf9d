package io.hivetopn.spec;

import io.hivetopn.key.KeySpec;

/** An order key that is a column of the table as it stands, so that zones can be judged by it. */
public final class ZoneKey {
  /** The index of a partition column, which no file stores. */
  public static final int PARTITION_COLUMN = -1;

  private static final String SEPARATOR = " ";

  public final String name;

  /** Its index is the column's place among those that the table stores. */
  public final KeySpec column;

  public ZoneKey(String name, KeySpec column) {
    this.name = name;
    this.column = column;
  }

  static ZoneKey decode(String encoded) {
    String[] fields = encoded.split(SEPARATOR, 2);
    return new ZoneKey(fields[1], KeySpec.decode(fields[0]));
  }

  /** The name comes last, as it can hold anything. */
  String encode() {
    return column.encode() + SEPARATOR + name;
  }

  public boolean isPartitionColumn() {
    return column.index == PARTITION_COLUMN;
  }
}
