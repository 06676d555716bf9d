package io.hivetopn.key;

import io.hivetopn.store.Bytes;
import io.hivetopn.store.Slice;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorDeserializeRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableDeserializeRead;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** A column of any type, read through Hive's own serializer. Its prefixes all tie. */
class SerializedColumn extends KeyColumn {
  private final KeySerializer serializer;
  final BinarySortableDeserializeRead reader;
  private @Nullable VectorDeserializeRow<BinarySortableDeserializeRead> toVector;
  private final VectorizedRowBatch oneColumn = new VectorizedRowBatch(1, 0);

  SerializedColumn(TypeInfo type, int index, Direction direction) {
    super(index, direction);
    serializer = new KeySerializer(type, direction);
    reader =
        new BinarySortableDeserializeRead(
            new TypeInfo[] {type},
            /* useExternalBuffer= */ false,
            new boolean[] {direction.descending},
            new byte[] {(byte) (1 - direction.valueMarker)},
            new byte[] {(byte) direction.valueMarker});
  }

  @Override
  void ascendingPrefixes(ColumnVector vector, int[] rows, int size, long[] prefixes) {
    for (int i = 0; i < size; i++) {
      prefixes[rows[i]] = 0;
    }
  }

  @Override
  long ascendingPrefix(byte[] serialized, int from) {
    return 0;
  }

  /** No serialized value is the start of another, so the shorter length decides. */
  @Override
  final int compareValue(ColumnVector vector, int row, Slice serialized) {
    Slice own = serializer.serialize(vector, row);
    int length = Math.min(own.length() - 1, serialized.length());
    int order =
        Bytes.compare(own.bytes(), 1, length, serialized.bytes(), serialized.from(), length);
    serialized.skip(length);
    return direction.descending ? -order : order;
  }

  @Override
  final void appendValue(ColumnVector vector, int row, KeyBuffer buffer) {
    Slice own = serializer.serialize(vector, row);
    buffer.append(own.bytes(), 0, own.length());
  }

  @Override
  void readValue(byte[] serialized, int from, int to, ColumnVector vector, int row) {
    try {
      if (toVector == null) {
        toVector = new VectorDeserializeRow<>(reader);
        toVector.init(0);
      }
      oneColumn.cols[0] = vector;
      toVector.setBytes(serialized, from - 1, to - from + 1);
      toVector.deserialize(oneColumn, row);
    } catch (HiveException | IOException e) {
      throw new IllegalStateException("Cannot read a key of the shuffle", e);
    }
  }
}
