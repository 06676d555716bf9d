package io.hivetopn.udf;

import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveBaseCharWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObject;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

/**
 * Values that outlive their row, whose objects Hive reuses. A copy is made of writables, lists and
 * maps, and nothing changes it afterwards, so any number of results may share it.
 */
public final class Copies {
  /** A writable that holds one number, or a small collection without its elements. */
  private static final int OBJECT_BYTES = 24;

  /** A writable that holds further objects, as that of a decimal or a timestamp does. */
  private static final int COMPOUND_BYTES = 96;

  private static final int MAP_ENTRY_BYTES = 48;

  private Copies() {}

  static ObjectInspector inspector(ObjectInspector original) {
    return ObjectInspectorUtils.getStandardObjectInspector(
        original, ObjectInspectorCopyOption.WRITABLE);
  }

  static @Nullable Object of(@Nullable Object value, ObjectInspector type) {
    return ObjectInspectorUtils.copyToStandardObject(
        value, type, ObjectInspectorCopyOption.WRITABLE);
  }

  /** Roughly the heap that a copy takes. */
  public static long sizeInBytes(@Nullable Object copy) {
    if (copy == null) {
      return 0;
    }
    if (copy instanceof IntWritable
        || copy instanceof LongWritable
        || copy instanceof DoubleWritable) {
      return OBJECT_BYTES;
    }
    if (copy instanceof BinaryComparable) {
      return 2L * OBJECT_BYTES + ((BinaryComparable) copy).getBytes().length;
    }
    if (copy instanceof HiveBaseCharWritable) {
      return OBJECT_BYTES + sizeInBytes(((HiveBaseCharWritable) copy).getTextValue());
    }
    if (copy instanceof UnionObject) {
      return OBJECT_BYTES + sizeInBytes(((UnionObject) copy).getObject());
    }
    if (copy instanceof List) {
      return 2L * OBJECT_BYTES
          + ((List<?>) copy).stream().mapToLong(item -> Integer.BYTES + sizeInBytes(item)).sum();
    }
    if (copy instanceof Map) {
      return COMPOUND_BYTES
          + ((Map<?, ?>) copy)
              .entrySet().stream()
                  .mapToLong(
                      item ->
                          MAP_ENTRY_BYTES
                              + sizeInBytes(item.getKey())
                              + sizeInBytes(item.getValue()))
                  .sum();
    }
    return COMPOUND_BYTES;
  }
}
