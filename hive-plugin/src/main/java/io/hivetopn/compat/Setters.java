package io.hivetopn.compat;

import static java.util.Collections.singletonList;

import java.util.ArrayList;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/** Typed calls of the {@link Member}s that change something. */
public final class Setters {
  private Setters() {}

  /** Makes a sink send one column, under no key, to the reducer that the column's hash chooses. */
  public static void sendOnly(ReduceSinkDesc sink, ExprNodeColumnDesc value) {
    Member.SET_KEYS.on(sink, new ArrayList<>());
    Member.SET_PARTITION_KEYS.on(sink, new ArrayList<>(singletonList(value)));
    Member.SET_VALUES.on(sink, new ArrayList<>(singletonList(value)));
    sink.setOutputKeyColumnNames(new ArrayList<>());
    sink.setOutputValueColumnNames(new ArrayList<>(singletonList(value.getColumn())));
  }

  /** Does what an operator does to its vectorized expressions when its task starts. */
  public static void prepare(VectorExpression expression, Configuration conf) {
    Object[] arguments = {expression, conf};
    Member.PREPARE.on(null, Arrays.copyOf(arguments, Member.PREPARE.method().getParameterCount()));
  }
}
