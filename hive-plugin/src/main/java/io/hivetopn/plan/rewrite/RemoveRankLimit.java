package io.hivetopn.plan.rewrite;

import io.hivetopn.plan.graph.Operators;
import org.apache.hadoop.hive.ql.exec.Operator;

/** Lets a window go on past the rank at which Hive would stop it. */
public final class RemoveRankLimit extends HiveBoundEdit {
  public RemoveRankLimit(Operator<?> window, String reason) {
    super(
        window,
        Note.Topic.REMOVED,
        "Hive's stop at rank " + Operators.windowOf(window).getRankLimit(),
        reason);
  }

  @Override
  void apply() {
    Operators.windowOf(operator).setRankLimit(-1);
  }
}
