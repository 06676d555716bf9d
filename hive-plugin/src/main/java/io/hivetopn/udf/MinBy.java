package io.hivetopn.udf;

import io.hivetopn.compat.Preloading;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFParameterInfo;

/** The aggregate {@code min_by}: the values at the least keys. */
@Description(
    name = "min_by",
    value =
        "_FUNC_(value, key[, n]) - Returns the value at the least key, or an array of the values"
            + " at the n least keys, least first",
    extended =
        "Rows with a NULL key are skipped, and no rows give NULL. n is a positive constant.\n"
            + "Example:\n"
            + "  > SELECT _FUNC_(v, k), _FUNC_(v, k, 2)\n"
            + "    FROM (SELECT stack(3, 'a', 1, 'b', 3, 'c', 2) AS (v, k)) t;\n"
            + "  a  [\"a\",\"c\"]")
@SuppressWarnings("deprecation") // Hive deprecates the base class of its own aggregates.
public final class MinBy extends org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver {
  static {
    Preloading.ensure();
  }

  @Override
  public GenericUDAFEvaluator getEvaluator(GenericUDAFParameterInfo call) throws SemanticException {
    return new ByKeyEvaluator.Least().forCall("min_by", call);
  }
}
