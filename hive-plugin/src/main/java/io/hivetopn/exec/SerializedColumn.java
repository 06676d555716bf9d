package io.hivetopn.exec;

import io.hivetopn.core.Bytes;
import io.hivetopn.core.Slice;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorSerializeRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.ByteStream;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableSerializeWrite;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A column of any type, read through Hive's own serializer. Its prefixes all tie. */
class SerializedColumn extends KeyColumn {
  private final VectorizedRowBatch oneColumn = new VectorizedRowBatch(1, 0);
  private final ByteStream.Output output = new ByteStream.Output();
  private final VectorSerializeRow<BinarySortableSerializeWrite> serializer;

  SerializedColumn(TypeInfo type, int index, Direction direction) {
    super(index, direction);
    serializer =
        new VectorSerializeRow<>(
            new BinarySortableSerializeWrite(
                new boolean[] {direction.descending},
                new byte[] {(byte) (1 - direction.valueMarker)},
                new byte[] {(byte) direction.valueMarker}));
    try {
      serializer.init(new TypeInfo[] {type});
    } catch (HiveException e) {
      throw new IllegalArgumentException("Hive cannot sort by " + type, e);
    }
  }

  @Override
  void ascendingPrefixes(ColumnVector vector, int[] rows, int size, long[] prefixes) {
    for (int i = 0; i < size; i++) {
      prefixes[rows[i]] = 0;
    }
  }

  /** No serialized value is the start of another, so the shorter length decides. */
  @Override
  final int compareValue(ColumnVector vector, int row, Slice serialized) {
    serialize(vector, row);
    int length = Math.min(output.getLength() - 1, serialized.length());
    int order =
        Bytes.compare(output.getData(), 1, length, serialized.bytes(), serialized.from(), length);
    serialized.skip(length);
    return direction.descending ? -order : order;
  }

  @Override
  final void appendValue(ColumnVector vector, int row, KeyBuffer buffer) {
    serialize(vector, row);
    buffer.append(output.getData(), 0, output.getLength());
  }

  private void serialize(ColumnVector vector, int row) {
    oneColumn.cols[0] = vector;
    serializer.setOutput(output);
    try {
      serializer.serializeWrite(oneColumn, row);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
