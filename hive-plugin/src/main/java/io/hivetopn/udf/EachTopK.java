package io.hivetopn.udf;

import static java.util.Objects.requireNonNull;

import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hive.common.util.ReflectionUtil;
import org.jspecify.annotations.Nullable;

/** The table function {@code each_top_k}: a shell that travels in the plan. */
@Description(
    name = "each_top_k",
    value =
        "_FUNC_(k, group, score, col...) - Returns (rank, score, col...) for the k rows of each"
            + " group with the greatest scores, or with the least if k is negative",
    extended =
        "The input must be clustered by group. Rows with a NULL score are skipped.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_(1, g, s, g) AS (r, s, g)\n"
            + "    FROM (SELECT stack(3, 'a', 1, 'b', 5, 'a', 2) AS (g, s) CLUSTER BY g) t;\n"
            + "  1  2  a\n"
            + "  1  5  b")
public final class EachTopK extends GenericUDTF {
  private transient @Nullable GenericUDTF function;

  @Override
  @SuppressWarnings("deprecation") // The other overload ends here, and callers use both.
  public StructObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    try {
      Class<?> loaded = JavaUtils.loadClass("io.hivetopn.udf.TopRowsOfGroups");
      function = (GenericUDTF) ReflectionUtil.newInstance(loaded, null);
    } catch (ClassNotFoundException e) {
      throw new UDFArgumentException("hive-topn.jar is missing here. Add it with ADD JAR: " + e);
    }
    function.setCollector(this::forward);
    return function.initialize(arguments);
  }

  @Override
  public void process(Object[] row) throws HiveException {
    requireNonNull(function, "initialize comes first").process(row);
  }

  @Override
  public void close() throws HiveException {
    if (function != null) {
      function.close();
    }
  }
}
