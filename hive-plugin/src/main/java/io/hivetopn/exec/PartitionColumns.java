package io.hivetopn.exec;

import io.hivetopn.core.Cutoffs;
import io.hivetopn.core.PartitionKey;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Names the partitions of a batch's rows from their columns, without serializing them. */
final class PartitionColumns {
  private static final byte[] NO_BYTES = {};
  private static final byte[] NULL_OR_VALUE = {0, 1};

  private final KeyColumn[] columns;
  private final KeyBuffer buffer = new KeyBuffer();
  private final PartitionKey key = new PartitionKey();
  private long[] words = {};

  PartitionColumns(KeyColumn[] columns) {
    this.columns = columns;
  }

  /** Whether it is plain that all rows of the batch are of one partition. */
  boolean areConstant(ColumnVector[] vectors) {
    for (KeyColumn column : columns) {
      if (!column.vector(vectors).isRepeating) {
        return false;
      }
    }
    return true;
  }

  int find(Cutoffs cutoffs, ColumnVector[] vectors, int row) {
    read(vectors, row, key);
    return cutoffs.find(key);
  }

  /** Sets {@code partitions[i]} for each {@code rows[i]}. */
  void findAll(Cutoffs cutoffs, ColumnVector[] vectors, int[] rows, int size, int[] partitions) {
    ColumnVector first = columns[0].vector(vectors);
    if (columns.length == 1 && columns[0] instanceof IntegerColumn && first.noNulls) {
      IntegerColumn column = (IntegerColumn) columns[0];
      words = words.length < size ? new long[partitions.length] : words;
      for (int i = 0; i < size; i++) {
        words[i] = column.value(first, rows[i]);
      }
      cutoffs.findAll(words, size, partitions);
    } else {
      for (int i = 0; i < size; i++) {
        partitions[i] = find(cutoffs, vectors, rows[i]);
      }
    }
  }

  /** The name holds until the next call, or until the batch changes. */
  void read(ColumnVector[] vectors, int row, PartitionKey into) {
    if (columns.length == 1) {
      readSole(columns[0], vectors, row, into);
    } else if (columns.length > 1) {
      buffer.clear();
      for (KeyColumn column : columns) {
        ColumnVector vector = column.vector(vectors);
        int at = vector.isRepeating ? 0 : row;
        boolean isNull = KeyColumn.isNull(vector, at);
        buffer.append(NULL_OR_VALUE, isNull ? 0 : 1, 1);
        if (!isNull) {
          column.appendValue(vector, at, buffer);
        }
      }
      buffer.name(into);
    }
  }

  /** Integers are named by words and all else by bytes, so a null takes the other kind. */
  private void readSole(KeyColumn column, ColumnVector[] vectors, int row, PartitionKey into) {
    ColumnVector vector = column.vector(vectors);
    int at = vector.isRepeating ? 0 : row;
    if (!KeyColumn.isNull(vector, at)) {
      column.namePartition(vector, at, buffer, into);
    } else if (column instanceof IntegerColumn) {
      into.setBytes(NO_BYTES, 0, 0);
    } else {
      into.setWord(0);
    }
  }
}
