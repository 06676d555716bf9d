package io.hivetopn.udf;

import static java.util.Objects.requireNonNull;

import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hive.common.util.ReflectionUtil;
import org.jspecify.annotations.Nullable;

/** The function {@code array_top_n}: a shell that travels in the plan. */
@Description(
    name = "array_top_n",
    value = "_FUNC_(array, n) - Returns the n greatest elements, descending, with NULLs last",
    extended =
        "n is a positive constant. A NULL array gives NULL.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_(array(1, NULL, 3, 2), 2);\n"
            + "  [3,2]")
public final class ArrayTopN extends GenericUDF {
  private transient @Nullable GenericUDF function;

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    try {
      Class<?> loaded = JavaUtils.loadClass("io.hivetopn.udf.TopElements");
      function = (GenericUDF) ReflectionUtil.newInstance(loaded, null);
    } catch (ClassNotFoundException e) {
      throw new UDFArgumentException("hive-topn.jar is missing here. Add it with ADD JAR: " + e);
    }
    return function.initialize(arguments);
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    return requireNonNull(function, "initialize comes first").evaluate(arguments);
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("array_top_n", children);
  }
}
