package io.hivetopn.compat;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/** Like {@link Getters}, for the methods that change something. */
public final class Setters {
  private Setters() {}

  /** Makes a sink send one column, under no key. */
  public static void sendOnly(ReduceSinkDesc sink, ExprNodeColumnDesc value) {
    for (String none : asList("setKeyCols", "setPartitionCols")) {
      setList(sink, none, emptyList());
    }
    setList(sink, "setValueCols", singletonList(value));
    sink.setOutputKeyColumnNames(new ArrayList<>());
    sink.setOutputValueColumnNames(new ArrayList<>(singletonList(value.getColumn())));
  }

  /** Does what an operator does to its vectorized expressions when its task starts. */
  public static void prepare(VectorExpression expression, Configuration conf) {
    try {
      if (Features.isHive3()) {
        VectorExpression.class
            .getMethod("doTransientInit", VectorExpression.class)
            .invoke(null, expression);
      } else {
        VectorExpression.class
            .getMethod("doTransientInit", VectorExpression.class, Configuration.class)
            .invoke(null, expression, conf);
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("VectorExpression.doTransientInit", e);
    }
  }

  private static void setList(Object target, String setter, List<?> values) {
    try {
      target
          .getClass()
          .getMethod(setter, Features.isHive3() ? ArrayList.class : List.class)
          .invoke(target, new ArrayList<>(values));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(target.getClass().getName() + "." + setter, e);
    }
  }
}
