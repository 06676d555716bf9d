package io.hivetopn.maxby;

import java.io.Serializable;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;

/** What the planner tells the vectorized form of {@code max_by}, or of a struct's {@code max}. */
final class AggregateSpec implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The class of the evaluator that row mode would use. */
  final String evaluator;

  final boolean wantsGreatest;

  /** The call's n, or 0 if it has none. */
  final int n;

  /** Whether the columns are the fields of the call's one argument, and not its value and key. */
  final boolean isOfStruct;

  /** A struct's own type, or else one with a field for the value and one for the key. */
  final StructTypeInfo type;

  /** In the batch, for each field of the type. */
  final int[] columns;

  /** How many of the batch's first columns Parquet's reader fills. */
  final int parquetColumns;

  AggregateSpec(
      String evaluator,
      boolean wantsGreatest,
      int n,
      boolean isOfStruct,
      StructTypeInfo type,
      int[] columns,
      int parquetColumns) {
    this.evaluator = evaluator;
    this.wantsGreatest = wantsGreatest;
    this.n = n;
    this.isOfStruct = isOfStruct;
    this.type = type;
    this.columns = columns;
    this.parquetColumns = parquetColumns;
  }
}
