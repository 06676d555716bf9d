package io.hivetopn.plan.rewrite;

import io.hivetopn.plan.graph.Vertex;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.TopNKeyDesc;

/** Takes out a Top N Key operator. */
public final class RemoveTopNKey extends HiveBoundEdit {
  private final Vertex vertex;

  public RemoveTopNKey(Operator<?> operator, Vertex vertex, Note.Topic topic, String reason) {
    super(operator, topic, nameOf(operator), reason);
    this.vertex = vertex;
  }

  static String nameOf(Operator<?> operator) {
    return "Hive's Top N Key of " + ((TopNKeyDesc) operator.getConf()).getTopN();
  }

  @Override
  void apply() {
    if (Splicing.canBypass(operator)) {
      Splicing.bypass(vertex, operator);
    } else {
      // It passes on the rows of every group that it has no room for.
      ((TopNKeyDesc) operator.getConf()).setMaxNumberOfPartitions(0);
    }
  }
}
