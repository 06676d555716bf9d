package io.hivetopn.maxby;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorAssignRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** Puts an evaluator's partial results, which are structs, into one column of a batch. */
final class PartialWriter {
  private final TypeInfo written;
  private final ObjectInspectorConverters.Converter converter;
  private final VectorAssignRow writer = new VectorAssignRow();
  private boolean isReady;

  /** Hive would encode a char or varchar in the JVM's default charset, but copies a string. */
  PartialWriter(ObjectInspector partial) {
    String type = partial.getTypeName().replaceAll("(var)?char\\(\\d+\\)", "string");
    written = TypeInfoUtils.getTypeInfoFromTypeString(type);
    converter =
        type.equals(partial.getTypeName())
            ? same -> same
            : ObjectInspectorConverters.getConverter(
                partial, TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(written));
  }

  /**
   * Writes one group's.
   *
   * @param elements the length of each of its arrays
   */
  void write(@Nullable Object partial, int elements, VectorizedRowBatch batch, int row, int column)
      throws HiveException {
    if (!isReady) {
      isReady = true;
      writer.init(written, column);
    }
    for (ColumnVector field : ((StructColumnVector) batch.cols[column]).fields) {
      if (field instanceof ListColumnVector) {
        makeRoom((ListColumnVector) field, elements);
      }
    }
    writer.assignRowColumn(batch, row, 0, converter.convert(partial));
  }

  /** Hive would copy all the elements so far for each further group. */
  private static void makeRoom(ListColumnVector arrays, int elements) {
    int needed = arrays.childCount + elements;
    if (arrays.child.isNull.length < needed) {
      arrays.child.ensureSize(2 * needed, true);
    }
  }
}
