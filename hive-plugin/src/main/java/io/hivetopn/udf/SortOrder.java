package io.hivetopn.udf;

import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObject;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.DoubleObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.FloatObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveCharObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveDecimalObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.IntObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.LongObjectInspector;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.jspecify.annotations.Nullable;

/**
 * The order of Hive 4's {@code ORDER BY}, between a value still in its row and one of {@link
 * Copies}. Nothing is serialized, and nothing is copied.
 *
 * <p>Hive's {@link ObjectInspectorUtils#compare} is not that order: it takes -0.0 for 0.0, and puts
 * a NULL inside a struct or an array first. It also allocates for a decimal or a char.
 */
@FunctionalInterface
interface SortOrder {
  int compare(Object value, Object copy);

  default int compareNullsLast(@Nullable Object value, @Nullable Object copy) {
    return value == null || copy == null
        ? Boolean.compare(value == null, copy == null)
        : compare(value, copy);
  }

  /** For a type without a map. The result serves one thread. */
  static SortOrder of(ObjectInspector type) {
    switch (type.getCategory()) {
      case PRIMITIVE:
        return ofPrimitive((PrimitiveObjectInspector) type);
      case LIST:
        return ofArray((ListObjectInspector) type);
      case STRUCT:
        return ofStruct((StructObjectInspector) type);
      case UNION:
        return ofUnion((UnionObjectInspector) type);
      default:
        throw new IllegalArgumentException(type.getTypeName() + " has no order");
    }
  }

  static SortOrder ofPrimitive(PrimitiveObjectInspector type) {
    switch (type.getPrimitiveCategory()) {
      case INT:
        IntObjectInspector ints = (IntObjectInspector) type;
        return (value, copy) -> Integer.compare(ints.get(value), ((IntWritable) copy).get());
      case LONG:
        LongObjectInspector longs = (LongObjectInspector) type;
        return (value, copy) -> Long.compare(longs.get(value), ((LongWritable) copy).get());
      case FLOAT:
        FloatObjectInspector floats = (FloatObjectInspector) type;
        return (value, copy) -> Float.compare(floats.get(value), ((FloatWritable) copy).get());
      case DOUBLE:
        DoubleObjectInspector doubles = (DoubleObjectInspector) type;
        return (value, copy) -> Double.compare(doubles.get(value), ((DoubleWritable) copy).get());
      case DECIMAL:
        return new DecimalOrder((HiveDecimalObjectInspector) type);
      case CHAR:
        return ofChar((HiveCharObjectInspector) type);
      default:
        ObjectInspector copies = Copies.inspector(type);
        return (value, copy) -> ObjectInspectorUtils.compare(value, type, copy, copies, null);
    }
  }

  static SortOrder ofChar(HiveCharObjectInspector type) {
    return (value, copy) -> {
      Text a = type.getPrimitiveWritableObject(value).getTextValue();
      Text b = ((HiveCharWritable) copy).getTextValue();
      return WritableComparator.compareBytes(
          a.getBytes(), 0, unpaddedLength(a), b.getBytes(), 0, unpaddedLength(b));
    };
  }

  static int unpaddedLength(Text text) {
    int length = text.getLength();
    while (length > 0 && text.getBytes()[length - 1] == ' ') {
      length--;
    }
    return length;
  }

  static SortOrder ofArray(ListObjectInspector type) {
    SortOrder elements = of(type.getListElementObjectInspector());
    return (value, copy) -> {
      List<?> other = (List<?>) copy;
      int length = type.getListLength(value);
      for (int i = 0; i < Math.min(length, other.size()); i++) {
        int order = elements.compareNullsLast(type.getListElement(value, i), other.get(i));
        if (order != 0) {
          return order;
        }
      }
      return Integer.compare(length, other.size());
    };
  }

  static SortOrder ofStruct(StructObjectInspector type) {
    StructField[] fields = type.getAllStructFieldRefs().toArray(new StructField[0]);
    SortOrder[] orders =
        Arrays.stream(fields)
            .map(field -> of(field.getFieldObjectInspector()))
            .toArray(SortOrder[]::new);
    return (value, copy) -> {
      List<?> other = (List<?>) copy;
      for (int i = 0; i < fields.length; i++) {
        int order =
            orders[i].compareNullsLast(type.getStructFieldData(value, fields[i]), other.get(i));
        if (order != 0) {
          return order;
        }
      }
      return 0;
    };
  }

  static SortOrder ofUnion(UnionObjectInspector type) {
    SortOrder[] orders =
        type.getObjectInspectors().stream().map(SortOrder::of).toArray(SortOrder[]::new);
    return (value, copy) -> {
      UnionObject other = (UnionObject) copy;
      byte tag = type.getTag(value);
      return tag == other.getTag()
          ? orders[tag].compareNullsLast(type.getField(value), other.getObject())
          : Byte.compare(tag, other.getTag());
    };
  }
}
