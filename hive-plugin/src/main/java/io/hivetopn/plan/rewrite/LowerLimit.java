package io.hivetopn.plan.rewrite;

import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.LimitDesc;

/** Gives a {@code LIMIT} a smaller number. */
public final class LowerLimit extends HiveBoundEdit {
  private final int lower;

  public LowerLimit(Operator<?> limit, int lower, String reason) {
    super(
        limit,
        Note.Topic.CHANGED,
        "LIMIT " + ((LimitDesc) limit.getConf()).getLimit() + " becomes " + lower,
        reason);
    this.lower = lower;
  }

  @Override
  void apply() {
    ((LimitDesc) operator.getConf()).setLimit(lower);
  }
}
