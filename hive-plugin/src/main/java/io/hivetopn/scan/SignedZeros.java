package io.hivetopn.scan;

import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/**
 * The readers of ORC and Parquet decode a batch of −0.0, 0.0, 0.0 in full, and then mark it as its
 * first value repeated. Skipping moves the edges of batches, and so would change the signs.
 */
public final class SignedZeros {
  private SignedZeros() {}

  /** A partition column does hold only its first value. */
  public static void restore(VectorizedRowBatch batch) {
    restore(Arrays.copyOf(batch.cols, batch.getDataColumnCount()));
  }

  /** Those that are not read are null. */
  public static void restore(ColumnVector... columns) {
    for (ColumnVector column : columns) {
      if (column instanceof DoubleColumnVector) {
        column.isRepeating &= !column.noNulls;
      } else if (column instanceof StructColumnVector) {
        restore(((StructColumnVector) column).fields);
      } else if (column instanceof UnionColumnVector) {
        restore(((UnionColumnVector) column).fields);
      } else if (column instanceof ListColumnVector) {
        restore(((ListColumnVector) column).child);
      } else if (column instanceof MapColumnVector) {
        restore(((MapColumnVector) column).keys, ((MapColumnVector) column).values);
      }
    }
  }
}
