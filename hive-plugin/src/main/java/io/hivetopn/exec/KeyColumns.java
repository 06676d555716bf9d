package io.hivetopn.exec;

import io.hivetopn.compat.Getters;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Makes the {@link KeyColumn} for each key of a vector sink. */
final class KeyColumns {
  private final ReduceSinkDesc sink;
  private final VectorReduceSinkInfo columns;

  KeyColumns(ReduceSinkDesc sink, VectorReduceSinkInfo columns) {
    this.sink = sink;
    this.columns = columns;
  }

  KeyColumn[] all(int from, int to) {
    return IntStream.range(from, to).mapToObj(this::forKey).toArray(KeyColumn[]::new);
  }

  /** Leaves out constants, such as the one that stands in for a missing {@code PARTITION BY}. */
  KeyColumn[] varying(int from, int to) {
    List<ExprNodeDesc> keys = Getters.keys(sink);
    return IntStream.range(from, to)
        .filter(key -> !(keys.get(key) instanceof ExprNodeConstantDesc))
        .mapToObj(this::forKey)
        .toArray(KeyColumn[]::new);
  }

  private KeyColumn forKey(int key) {
    return forType(
        columns.getReduceSinkKeyTypeInfos()[key],
        columns.getReduceSinkKeyColumnMap()[key],
        Direction.of(sink, key));
  }

  static KeyColumn forType(TypeInfo type, int index, Direction direction) {
    if (!(type instanceof PrimitiveTypeInfo)) {
      return new SerializedColumn(type, index, direction);
    }
    PrimitiveTypeInfo primitive = (PrimitiveTypeInfo) type;
    switch (primitive.getPrimitiveCategory()) {
      case BOOLEAN:
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
      case DATE:
      case INTERVAL_YEAR_MONTH:
        return new IntegerColumn(primitive, index, direction);
      case FLOAT:
      case DOUBLE:
        return new FloatingColumn(primitive, index, direction);
      case STRING:
      case CHAR:
      case VARCHAR:
      case BINARY:
        return new BytesColumn(index, direction);
      case TIMESTAMP:
        return new TimestampColumn(index, direction);
      case DECIMAL:
        return new DecimalColumn((DecimalTypeInfo) type, index, direction);
      default:
        return new SerializedColumn(type, index, direction);
    }
  }
}
