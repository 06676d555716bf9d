package io.hivetopn.shuffle;

import io.hivetopn.key.KeyColumn;
import io.hivetopn.key.KeySpec;
import io.hivetopn.key.SerializedField;
import io.hivetopn.store.Bytes;
import io.hivetopn.store.TiePolicy;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorDeserializeRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.lazybinary.fast.LazyBinaryDeserializeRead;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * For a vectorized reducer. A batch holds the key's columns, the value's, and among its scratch
 * columns the ranks.
 *
 * <p>Hive gives a reducer one batch for each key, which is often one row, and a window or a {@code
 * GROUP BY} relies on that. Where the merge has taken the window's place, batches are full.
 */
final class Batches implements Output {
  private static final int ROWS = VectorizedRowBatch.DEFAULT_SIZE;

  /** A batch keeps its rows' blocks alive. */
  private static final int MAX_BYTES = 4 << 20;

  /** So that a row is still in the cache when its next column is read. */
  private static final int ROWS_READ_TOGETHER = 128;

  private final Operator<?> next;
  private final ObjectInspector inspector;
  private final VectorizedRowBatch batch;
  private final TiePolicy[] functions;
  private final int[] rankColumns;
  private final KeyColumn[] keyColumns;
  private final SerializedField[] keyFields;

  /** One of these reads the values. */
  private final @Nullable ValueReader byColumn;

  private final @Nullable VectorDeserializeRow<LazyBinaryDeserializeRead> byRow;

  /** For each row so far: its block, where its key and its value start, and where it ends. */
  private final byte[][] blocks = new byte[ROWS][];

  private final int[] keyPlaces = new int[ROWS];
  private final int[] valuePlaces = new int[ROWS];
  private final int[] ends = new int[ROWS];
  private int size;
  private long bytes;

  Batches(
      Operator<?> next,
      ObjectInspector inspector,
      VectorizedRowBatchCtx context,
      BlockSpec spec,
      int[] rankColumns)
      throws HiveException {
    this.next = next;
    this.inspector = inspector;
    this.rankColumns = rankColumns;
    batch = context.createVectorizedRowBatch();
    functions = spec.functions.toArray(new TiePolicy[0]);
    keyColumns = spec.keys.stream().map(KeySpec::newColumn).toArray(KeyColumn[]::new);
    keyFields = SerializedField.of(spec.keys);
    TypeInfo[] all = context.getRowColumnTypeInfos();
    TypeInfo[] values = Arrays.copyOfRange(all, keyColumns.length, all.length);
    if (ValueFormat.covers(values)) {
      byColumn = new ValueReader(values, keyColumns.length, blocks, valuePlaces);
      byRow = null;
    } else {
      byColumn = null;
      byRow =
          new VectorDeserializeRow<>(
              new LazyBinaryDeserializeRead(values, /* useExternalBuffer= */ true));
      byRow.init(keyColumns.length);
    }
    batch.reset();
  }

  @Override
  public ObjectInspector inspector() {
    return inspector;
  }

  @Override
  public void add(Run row, Ranks ranks) throws HiveException {
    boolean endsKey = goesByKey() && size > 0 && !hasFirstKey(row);
    if (endsKey || size == ROWS || bytes > MAX_BYTES) {
      forward(endsKey);
    }
    blocks[size] = row.bytes;
    keyPlaces[size] = row.keyFrom;
    valuePlaces[size] = row.valueFrom();
    ends[size] = row.valueFrom() + row.valueLength;
    for (int i = 0; i < functions.length; i++) {
      ((LongColumnVector) batch.cols[rankColumns[i]]).vector[size] = ranks.of(functions[i]);
    }
    bytes += row.rowLength();
    size++;
  }

  @Override
  public void finish() throws HiveException {
    if (size > 0) {
      forward(/* endsKey= */ true);
    }
  }

  private boolean goesByKey() {
    return functions.length == 0;
  }

  private boolean hasFirstKey(Run row) {
    return Bytes.compare(
            blocks[0],
            keyPlaces[0],
            valuePlaces[0] - keyPlaces[0],
            row.bytes,
            row.keyFrom,
            row.keyLength)
        == 0;
  }

  private void forward(boolean endsKey) throws HiveException {
    for (int from = 0; from < size; from += ROWS_READ_TOGETHER) {
      int to = Math.min(size, from + ROWS_READ_TOGETHER);
      readKeys(from, goesByKey() ? 1 : to);
      readValues(from, to);
    }
    if (goesByKey()) {
      for (int key = 0; key < keyColumns.length; key++) {
        batch.cols[key].isRepeating = true;
      }
      next.setNextVectorBatchGroupStatus(endsKey);
    }
    batch.size = size;
    next.process(batch, 0);
    batch.reset();
    Arrays.fill(blocks, 0, size, null);
    size = 0;
    bytes = 0;
  }

  private void readKeys(int from, int to) {
    for (int key = 0; key < keyColumns.length; key++) {
      for (int row = from; row < to; row++) {
        int start = keyPlaces[row];
        keyPlaces[row] = keyFields[key].skip(blocks[row], start);
        keyColumns[key].read(blocks[row], start, keyPlaces[row], batch.cols, row);
      }
    }
  }

  private void readValues(int from, int to) throws HiveException {
    if (byColumn != null) {
      byColumn.read(batch, from, to);
    }
    for (int row = from; row < to && byRow != null; row++) {
      try {
        byRow.setBytes(blocks[row], valuePlaces[row], ends[row] - valuePlaces[row]);
        byRow.deserialize(batch, row);
      } catch (IOException e) {
        throw new HiveException(e);
      }
    }
  }
}
