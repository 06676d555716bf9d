package io.hivetopn.scan.zone;

import io.hivetopn.key.KeySpec;
import java.io.Serializable;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** An order key that is a column of the table, so that zones can be judged by it. */
public final class ZoneKey implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The index of a partition column, which no file stores. */
  public static final int PARTITION_COLUMN = -1;

  public final String name;

  /** Its index is the column's place among those that the table stores. */
  public final KeySpec column;

  /** The column's own type, or a wider integer that the query casts it to. */
  final TypeInfo sortedAs;

  public ZoneKey(String name, KeySpec column, TypeInfo sortedAs) {
    this.name = name;
    this.column = column;
    this.sortedAs = sortedAs;
  }

  public boolean isPartitionColumn() {
    return column.index == PARTITION_COLUMN;
  }
}
