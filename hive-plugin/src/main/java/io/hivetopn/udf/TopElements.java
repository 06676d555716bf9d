package io.hivetopn.udf;

import io.hivetopn.compat.Preloading;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.NullWritable;
import org.jspecify.annotations.Nullable;

/** Computes {@link ArrayTopN}, which loads it by name. */
@SuppressWarnings("NullAway.Init") // Hive calls initialize first.
final class TopElements extends GenericUDF {
  static {
    Preloading.ensure();
  }

  private ListObjectInspector arrayType;
  private Ranking ranking;
  private int n;

  @Override
  public ObjectInspector initialize(ObjectInspector[] types) throws UDFArgumentException {
    Arguments arguments = new Arguments("array_top_n(array, n)", types, 2, 2);
    arrayType = arguments.array(0);
    arguments.sortable(0, "array");
    n = arguments.count(1);
    ranking =
        new Ranking(
            arrayType.getListElementObjectInspector(),
            Ranking.Best.GREATEST,
            Ranking.Tie.HELD_ROW_STAYS);
    return Copies.inspector(arrayType);
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    Object array = arguments[0].get();
    int length =
        array == null || array instanceof NullWritable ? -1 : arrayType.getListLength(array);
    if (length < 0) {
      return null;
    }
    BestRows best = new BestRows(ranking, n);
    for (int i = 0; i < length; i++) {
      Object element = arrayType.getListElement(array, i);
      if (best.admits(element)) {
        best.add(element, null);
      }
    }
    int size = Math.min(n, length);
    List<@Nullable Object> top = new ArrayList<>(size);
    best.bestFirst().forEach(row -> top.add(row.key));
    while (top.size() < size) {
      top.add(null);
    }
    return top;
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("array_top_n", children);
  }
}
