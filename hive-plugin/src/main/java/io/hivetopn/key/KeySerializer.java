package io.hivetopn.key;

import io.hivetopn.store.Slice;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorSerializeRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.ByteStream;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableSerializeWrite;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Makes the bytes that a sink would make of one key column, with Hive's own serializer. */
public final class KeySerializer {
  private final VectorizedRowBatch oneColumn = new VectorizedRowBatch(1, 0);
  private final ByteStream.Output output = new ByteStream.Output();
  private final Slice bytes = new Slice();
  private final VectorSerializeRow<BinarySortableSerializeWrite> serializer;

  public KeySerializer(TypeInfo type, Direction direction) {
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

  /** The null marker and the value. The bytes hold until the next call. */
  public Slice serialize(ColumnVector vector, int row) {
    oneColumn.cols[0] = vector;
    serializer.setOutput(output);
    try {
      serializer.serializeWrite(oneColumn, row);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    bytes.set(output.getData(), 0, output.getLength());
    return bytes;
  }
}
