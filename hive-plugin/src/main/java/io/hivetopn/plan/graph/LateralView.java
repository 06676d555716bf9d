package io.hivetopn.plan.graph;

import static java.util.Arrays.asList;

import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.LateralViewForwardDesc;
import org.apache.hadoop.hive.ql.plan.LateralViewJoinDesc;
import org.apache.hadoop.hive.ql.plan.UDTFDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFExplode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFInline;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFJSONTuple;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFParseUrlTuple;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFPosExplode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFStack;
import org.jspecify.annotations.Nullable;

/**
 * A lateral view whose rows each depend on one row of its input alone.
 *
 * <pre>
 * fork ──> row ─────────────────────> join
 *     └──> arguments ──> function ──┘
 * </pre>
 */
public final class LateralView {
  /** Another table function may keep state between rows. */
  private static final List<Class<?>> ROW_BY_ROW_FUNCTIONS =
      asList(
          GenericUDTFExplode.class,
          GenericUDTFPosExplode.class,
          GenericUDTFInline.class,
          GenericUDTFJSONTuple.class,
          GenericUDTFParseUrlTuple.class,
          GenericUDTFStack.class);

  public final Operator<?> fork;
  public final Operator<?> row;
  public final Operator<?> arguments;
  public final Operator<?> join;

  private LateralView(Operator<?> fork, Operator<?> row, Operator<?> arguments, Operator<?> join) {
    this.fork = fork;
    this.row = row;
    this.arguments = arguments;
    this.join = join;
  }

  /** Null unless the operator is the fork of such a view. */
  public static @Nullable LateralView startingAt(Operator<?> fork) {
    if (!(fork.getConf() instanceof LateralViewForwardDesc)) {
      return null;
    }
    return fork.getChildOperators().stream()
        .flatMap(child -> child.getChildOperators().stream())
        .filter(each -> each.getConf() instanceof LateralViewJoinDesc)
        .findFirst()
        .map(LateralView::endingAt)
        .orElse(null);
  }

  /** Null unless the join is that of such a view. */
  public static @Nullable LateralView endingAt(Operator<?> join) {
    Operator<?> row = join.getParentOperators().get(0);
    Operator<?> fork = Operators.soleParent(row);
    if (fork == null
        || !(fork.getConf() instanceof LateralViewForwardDesc)
        || fork.getNumChild() != 2
        || !isPlain(row)) {
      return null;
    }
    Operator<?> branch = join.getParentOperators().get(1);
    while (branch != null && isPlain(branch)) {
      Operator<?> parent = Operators.soleParent(branch);
      if (fork.equals(parent)) {
        return new LateralView(fork, row, branch, join);
      }
      branch = parent;
    }
    return null;
  }

  private static boolean isPlain(Operator<?> operator) {
    Object conf = operator.getConf();
    return operator.getNumChild() == 1
        && (conf instanceof UDTFDesc
            ? ROW_BY_ROW_FUNCTIONS.contains(((UDTFDesc) conf).getGenericUDTF().getClass())
            : Operators.isRepeatableRowByRow(operator));
  }
}
