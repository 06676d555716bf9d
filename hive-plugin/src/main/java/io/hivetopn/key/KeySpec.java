package io.hivetopn.key;

import java.io.Serializable;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Where a batch holds a key column, its type and how it sorts. Plain data, unlike its reader. */
public final class KeySpec implements Serializable {
  private static final long serialVersionUID = 1L;

  public final TypeInfo type;
  public final int index;
  public final Direction direction;

  public KeySpec(TypeInfo type, int index, Direction direction) {
    this.type = type;
    this.index = index;
    this.direction = direction;
  }

  /** A reader of this column, for one thread. A type without a case here is right, but slow. */
  public KeyColumn newColumn() {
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
        return new BytesColumn(type, index, direction);
      case TIMESTAMP:
        return new TimestampColumn(index, direction);
      case DECIMAL:
        return new DecimalColumn((DecimalTypeInfo) type, index, direction);
      default:
        return new SerializedColumn(type, index, direction);
    }
  }

  /** Hive compares some types by identity, so a copy that has travelled gives way to its own. */
  private Object readResolve() {
    return type instanceof PrimitiveTypeInfo
        ? new KeySpec(
            TypeInfoFactory.getPrimitiveTypeInfo(type.getQualifiedName()), index, direction)
        : this;
  }
}
