package io.hivetopn.scan.zone;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils.PrimitiveGrouping;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** The range of a partition column, from the text that names the partition. */
final class PartitionValues {
  private PartitionValues() {}

  /** Null if the value is NULL. */
  static @Nullable Range of(ZoneKey key, PartitionDesc partition, Configuration job) {
    Map<String, String> values = partition.getPartSpec();
    String text = values == null ? null : values.get(key.name);
    if (text == null) {
      return Range.UNKNOWN;
    }
    PrimitiveTypeInfo type = (PrimitiveTypeInfo) key.column.type;
    if (PrimitiveObjectInspectorUtils.getPrimitiveGrouping(type.getPrimitiveCategory())
        == PrimitiveGrouping.STRING_GROUP) {
      // Hive gives the rows of the default partition its name, where one would expect NULL.
      String unnamed = job.get("hive.exec.default.partition.name", "__HIVE_DEFAULT_PARTITION__");
      byte[] bytes = text.getBytes(UTF_8);
      // Only ASCII is sure to reach the batch as these bytes, whatever the task's locale.
      return text.equals(unnamed)
          ? Range.UNKNOWN
          : new TextRange(type, /* keepsTies= */ true).of(bytes, bytes, /* areValues= */ true, 0);
    }
    Object value =
        ObjectInspectorConverters.getConverter(
                PrimitiveObjectInspectorFactory.javaStringObjectInspector,
                TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(type))
            .convert(text);
    if (value instanceof HiveDecimal) {
      return Range.ofDecimals(type, (HiveDecimal) value, (HiveDecimal) value, 0);
    }
    if (value instanceof Date || value instanceof Number) {
      long number =
          value instanceof Date ? ((Date) value).toEpochDay() : ((Number) value).longValue();
      return Range.ofIntegers(type, number, number, 0);
    }
    return value == null ? null : Range.UNKNOWN;
  }
}
