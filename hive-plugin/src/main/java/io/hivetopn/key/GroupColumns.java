package io.hivetopn.key;

import io.hivetopn.store.GroupCutoffs;
import io.hivetopn.store.GroupKey;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Names the groups of a batch's rows from their columns, without serializing them. */
public final class GroupColumns {
  private static final byte[] NO_BYTES = {};
  private static final byte[] NULL_OR_VALUE = {0, 1};

  private final KeyColumn[] columns;
  private final KeyBuffer buffer = new KeyBuffer();
  private final GroupKey key = new GroupKey();
  private long[] words = {};
  private GroupKey[] names = {};

  public GroupColumns(List<KeySpec> keys) {
    columns = keys.stream().map(KeySpec::newColumn).toArray(KeyColumn[]::new);
  }

  /** Whether it is plain that all rows of the batch are of one group. */
  public boolean areConstant(ColumnVector[] vectors) {
    for (KeyColumn column : columns) {
      if (!column.vector(vectors).isRepeating) {
        return false;
      }
    }
    return true;
  }

  public int find(GroupCutoffs cutoffs, ColumnVector[] vectors, int row) {
    read(vectors, row, key);
    return cutoffs.find(key);
  }

  /** Sets {@code groups[i]} for each {@code rows[i]}. */
  public void findAll(
      GroupCutoffs cutoffs, ColumnVector[] vectors, int[] rows, int size, int[] groups) {
    ColumnVector first = columns[0].vector(vectors);
    if (columns.length == 1 && columns[0] instanceof IntegerColumn && first.noNulls) {
      IntegerColumn column = (IntegerColumn) columns[0];
      words = words.length < size ? new long[groups.length] : words;
      for (int i = 0; i < size; i++) {
        words[i] = column.value(first, rows[i]);
      }
      cutoffs.findAll(words, size, groups);
    } else if (columns.length == 1 && columns[0] instanceof BytesColumn) {
      ((BytesColumn) columns[0]).load(first, rows, size);
      if (names.length < size) {
        names = Stream.generate(GroupKey::new).limit(groups.length).toArray(GroupKey[]::new);
      }
      for (int i = 0; i < size; i++) {
        read(vectors, rows[i], names[i]);
      }
      cutoffs.findAll(names, size, groups);
    } else {
      for (int i = 0; i < size; i++) {
        groups[i] = find(cutoffs, vectors, rows[i]);
      }
    }
  }

  /** The name holds until the next call, or until the batch changes. */
  public void read(ColumnVector[] vectors, int row, GroupKey into) {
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
  private void readSole(KeyColumn column, ColumnVector[] vectors, int row, GroupKey into) {
    ColumnVector vector = column.vector(vectors);
    int at = vector.isRepeating ? 0 : row;
    if (!KeyColumn.isNull(vector, at)) {
      column.nameGroup(vector, at, buffer, into);
    } else if (column instanceof IntegerColumn) {
      into.setBytes(NO_BYTES, 0, 0);
    } else {
      into.setWord(0);
    }
  }
}
