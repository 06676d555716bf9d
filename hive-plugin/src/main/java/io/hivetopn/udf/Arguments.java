package io.hivetopn.udf;

import static java.util.Arrays.asList;

import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentLengthException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.VoidObjectInspector;

/** The checks of one call's arguments, made while its statement compiles. */
final class Arguments {
  private final String usage;
  private final ObjectInspector[] types;

  /** Checks their number. Every message starts with {@code usage}. */
  Arguments(String usage, ObjectInspector[] types, int atLeast, int atMost)
      throws UDFArgumentException {
    this.usage = usage;
    this.types = types;
    if (types.length < atLeast || types.length > atMost) {
      String limit = types.length < atLeast ? "at least " + atLeast : "at most " + atMost;
      throw new UDFArgumentLengthException(
          usage + " takes " + limit + " arguments, but got " + types.length + ".");
    }
  }

  ObjectInspector sortable(int position, String name) throws UDFArgumentException {
    if (!ObjectInspectorUtils.compareSupported(types[position])) {
      throw wrongType(position, name + " must be sortable, which a map is not");
    }
    return types[position];
  }

  /** A plain {@code NULL} has no type, and is taken for an array of such. */
  ListObjectInspector array(int position) throws UDFArgumentException {
    if (types[position] instanceof VoidObjectInspector) {
      return ObjectInspectorFactory.getStandardListObjectInspector(
          PrimitiveObjectInspectorFactory.writableVoidObjectInspector);
    }
    if (types[position].getCategory() != ObjectInspector.Category.LIST) {
      throw wrongType(position, "argument " + (position + 1) + " must be an array");
    }
    return (ListObjectInspector) types[position];
  }

  PrimitiveObjectInspector integer(int position, String name) throws UDFArgumentException {
    if (!isInteger(types[position])) {
      throw wrongType(position, name + " must be an integer");
    }
    return (PrimitiveObjectInspector) types[position];
  }

  /** The value of the argument n. */
  int count(int position) throws UDFArgumentException {
    String rule = "n must be a constant integer from 1 to " + Integer.MAX_VALUE;
    if (!isInteger(types[position])) {
      throw wrongType(position, rule);
    }
    if (!(types[position] instanceof ConstantObjectInspector)) {
      throw wrong(position, rule + ", but is a column or an expression. Write a number.");
    }
    Object constant = ((ConstantObjectInspector) types[position]).getWritableConstantValue();
    long n = constant == null ? 0 : Long.parseLong(constant.toString());
    if (n < 1 || n > Integer.MAX_VALUE) {
      throw wrong(position, rule + ", but is " + Objects.toString(constant, "NULL") + ".");
    }
    return (int) n;
  }

  UDFArgumentException wrong(int position, String problem) {
    return new UDFArgumentTypeException(position, usage + ": " + problem);
  }

  private UDFArgumentException wrongType(int position, String rule) {
    return wrong(position, rule + ", but has the type " + types[position].getTypeName() + ".");
  }

  private static boolean isInteger(ObjectInspector type) {
    return asList("tinyint", "smallint", "int", "bigint").contains(type.getTypeName());
  }
}
