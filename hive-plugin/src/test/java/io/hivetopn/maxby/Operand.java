package io.hivetopn.maxby;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** A type, with the values of it that are most likely to be got wrong. */
final class Operand {
  private static final String TEXT = "|a|a |a\t| a|A|ab|a\0|é|\uFFFD|😀|%|\\_|a\nb|1";
  private static final String FLOATS = "0.0|-0.0|1.5|-1|0.1|NaN|Infinity|-Infinity|3.4e38|1.4e-45";
  private static final String NINES = "99999999999999999999999999999999999999";

  static final List<Operand> ALL =
      asList(
          new Operand("boolean", Boolean::valueOf, "true|false"),
          new Operand("tinyint", Byte::valueOf, "0|1|-1|7|127|-128"),
          new Operand("smallint", Short::valueOf, "0|1|-1|7|32767|-32768"),
          new Operand("int", Integer::valueOf, "0|1|-1|7|65536|2147483647|-2147483648"),
          new Operand(
              "bigint",
              Long::valueOf,
              "0|1|-1|7|4294967296|9007199254740993|9007199254740992|9223372036854775807|-9223372036854775808"),
          new Operand("float", Float::valueOf, FLOATS),
          new Operand("double", Double::valueOf, FLOATS + "|1.7e308|4.9e-324"),
          new Operand("decimal(2,0)", HiveDecimal::create, "0|1|-1|2|99"),
          new Operand("decimal(9,2)", HiveDecimal::create, "0|1|1.5|-1.5|0.01|99|9999999.99"),
          new Operand(
              "decimal(18,0)", HiveDecimal::create, "0|1|2|-999999999999999999|999999999999999999"),
          new Operand("decimal(18,17)", HiveDecimal::create, "0|1|1.5|1.499|-0.00000000000000001"),
          new Operand("decimal(38,0)", HiveDecimal::create, "0|1|-" + NINES + "|" + NINES),
          new Operand("decimal(38,20)", HiveDecimal::create, "0|1.5|1.50000000000000000001|-99"),
          new Operand("string", text -> text, TEXT),
          new Operand("varchar(3)", text -> new HiveVarchar(text, 3), TEXT),
          new Operand("varchar(9)", text -> new HiveVarchar(text, 9), "a|a |a\nb|a\nbc"),
          new Operand("char(3)", text -> new HiveChar(text, 3), TEXT),
          new Operand("char(9)", text -> new HiveChar(text, 9), "a|a\t|a\nb|a\nbc"),
          new Operand("binary", text -> text.getBytes(UTF_8), TEXT),
          new Operand(
              "date",
              Date::valueOf,
              "1970-01-01|1969-12-31|2024-02-29|1582-10-10|1500-03-01|0001-01-01|9999-12-31"),
          new Operand(
              "timestamp",
              Timestamp::valueOf,
              "1970-01-01 00:00:00|1969-12-31 23:59:59.999999999|1969-12-31 23:59:59.999999998"
                  + "|2024-03-10 02:30:00|1582-10-10 12:00:00|0001-01-01 00:00:00.5|9999-12-31 23:59:59"));

  final PrimitiveTypeInfo type;
  final List<Object> values;
  final List<Object> writables;

  private Operand(String type, Function<String, Object> parse, String values) {
    this.type = TypeInfoFactory.getPrimitiveTypeInfo(type);
    this.values = Arrays.stream(values.split("\\|")).map(parse).collect(toList());
    ObjectInspector java = TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(this.type);
    writables =
        this.values.stream()
            .map(
                value ->
                    ObjectInspectorUtils.copyToStandardObject(
                        value, java, ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE))
            .collect(toList());
  }

  /** There are two of each type: 0 and 1. */
  ExprNodeColumnDesc column(int which) {
    return new ExprNodeColumnDesc(type, "c" + (2 * ALL.indexOf(this) + which), "t", false);
  }

  ExprNodeDesc constant(int which) {
    return new ExprNodeConstantDesc(type, values.get(which % values.size()));
  }
}
