package io.hivetopn.plan.rewrite;

import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.TopNKeyDesc;

/** Lets a Top N Key operator keep one more key. */
public final class WidenTopNKey extends HiveBoundEdit {
  private final int wider;

  public WidenTopNKey(Operator<?> operator, String reason) {
    super(operator, Note.Topic.CHANGED, RemoveTopNKey.nameOf(operator) + " keeps one more", reason);
    wider = ((TopNKeyDesc) operator.getConf()).getTopN() + 1;
  }

  @Override
  void apply() {
    ((TopNKeyDesc) operator.getConf()).setTopN(wider);
  }
}
