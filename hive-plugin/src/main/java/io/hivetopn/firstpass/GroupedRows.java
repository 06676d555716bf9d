package io.hivetopn.firstpass;

import io.hivetopn.store.GroupKey;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;

/**
 * The input of an aggregation, a batch or a row at a time. Both passes read it through this class,
 * and so agree on each row's hash.
 */
abstract class GroupedRows {
  /** The places of the rows that were read last, in the other arrays. */
  int[] rows = {0};

  int size;
  long[] hashes = new long[1];

  /**
   * The aggregate's argument, as {@link Magnitudes} or a {@code DistinctSketch} reads it; or 1 for
   * a count.
   */
  double[] values = new double[1];

  boolean[] isNull = new boolean[1];

  static GroupedRows of(Operator<?> operator, FirstPassSpec spec, List<?> expressions)
      throws HiveException {
    return expressions.stream().anyMatch(ExprNodeDesc.class::isInstance)
        ? new GroupedSingleRows(operator, spec, expressions)
        : new GroupedBatches(spec, expressions);
  }

  /** Sets the rows and their hashes. */
  abstract void readKeys(Object input) throws HiveException;

  /** Sets the values, for the input whose keys were read. */
  abstract void readValues(Object input) throws HiveException;

  /** The whole key of a row, which holds until the next call. */
  abstract GroupKey keyOf(Object input, int row);
}
