package io.hivetopn.plan.rewrite;

import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/** Turns off the heap that Hive has given a sink, which {@code EXPLAIN} calls its TopN hash. */
public final class RemoveHeap extends HiveBoundEdit {
  private final ReduceSinkDesc sink;

  public RemoveHeap(Operator<ReduceSinkDesc> sink, Note.Topic topic, String reason) {
    super(sink, topic, "Hive's TopN hash of " + sink.getConf().getTopN(), reason);
    this.sink = sink.getConf();
  }

  @Override
  void apply() {
    sink.setTopN(-1);
    sink.setPTFReduceSink(false);
  }
}
