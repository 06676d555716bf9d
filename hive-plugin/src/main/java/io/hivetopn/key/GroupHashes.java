package io.hivetopn.key;

import io.hivetopn.store.Bytes;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.CharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Hashes the keys of a batch's rows, so that all rows of a reducer's group get one hash. */
public final class GroupHashes {
  /**
   * Stands for every key that is ambiguous, in the sense of {@link KeyLayout}. A group has either
   * only such keys, as 0.0 and −0.0 are, or none.
   */
  public static final long AMBIGUOUS = 0;

  private static final long SEED = 0x2545f4914f6cdd1dL;
  private static final long NULL = 1;

  private final KeySpec[] keys;
  private final KeyColumn[] columns;
  private long[] values = {};

  public GroupHashes(List<KeySpec> keys) {
    this.keys = keys.toArray(new KeySpec[0]);
    columns = keys.stream().map(KeySpec::newColumn).toArray(KeyColumn[]::new);
  }

  /** Sets {@code hashes[row]} for each of the rows. */
  public void hash(ColumnVector[] vectors, int[] rows, int size, long[] hashes) {
    values = values.length < hashes.length ? new long[hashes.length] : values;
    for (int i = 0; i < size; i++) {
      hashes[rows[i]] = SEED;
    }
    for (int key = 0; key < columns.length; key++) {
      ColumnVector vector = columns[key].vector(vectors);
      if (columns[key] instanceof BytesColumn) {
        ((BytesColumn) columns[key]).load(vector, rows, size);
        readBytes((BytesColumnVector) vector, keys[key].type, rows, size, hashes);
      } else {
        // Equal values have equal prefixes, and those of these types seldom tie otherwise.
        columns[key].prefixes(vectors, rows, size, values);
      }
      if (columns[key] instanceof FloatingColumn) {
        markZerosAndNans((DoubleColumnVector) vector, keys[key].type, rows, size, hashes);
      }
      for (int i = 0; i < size; i++) {
        int row = rows[i];
        hashes[row] = hashes[row] == AMBIGUOUS ? AMBIGUOUS : Bytes.mix(hashes[row] + values[row]);
      }
    }
  }

  private void readBytes(
      BytesColumnVector text, TypeInfo type, int[] rows, int size, long[] hashes) {
    boolean isText = !type.equals(TypeInfoFactory.binaryTypeInfo);
    boolean isPadded = type instanceof CharTypeInfo;
    for (int i = 0; i < size; i++) {
      int at = text.isRepeating ? 0 : rows[i];
      if (KeyColumn.isNull(text, at)) {
        values[rows[i]] = NULL;
        continue;
      }
      byte[] bytes = text.vector[at];
      int from = text.start[at];
      int length = isPadded ? unpaddedLength(bytes, from, text.length[at]) : text.length[at];
      values[rows[i]] = Bytes.hash(bytes, from, length);
      if (isText && isUnsound(bytes, from, length)) {
        hashes[rows[i]] = AMBIGUOUS;
      }
    }
  }

  static int unpaddedLength(byte[] text, int from, int length) {
    int unpadded = length;
    while (unpadded > 0 && text[from + unpadded - 1] == ' ') {
      unpadded--;
    }
    return unpadded;
  }

  private static boolean isUnsound(byte[] text, int from, int length) {
    int allBits = 0;
    for (int at = from; at < from + length; at++) {
      allBits |= text[at];
    }
    return allBits < 0 && SerializedField.hasReplacement(text, from, length);
  }

  private static void markZerosAndNans(
      DoubleColumnVector numbers, TypeInfo type, int[] rows, int size, long[] hashes) {
    boolean isFloat = type.equals(TypeInfoFactory.floatTypeInfo);
    for (int i = 0; i < size; i++) {
      int at = numbers.isRepeating ? 0 : rows[i];
      double value = isFloat ? (float) numbers.vector[at] : numbers.vector[at];
      if (!KeyColumn.isNull(numbers, at) && (value == 0 || Double.isNaN(value))) {
        hashes[rows[i]] = AMBIGUOUS;
      }
    }
  }
}
