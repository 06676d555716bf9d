package io.hivetopn.plan.rewrite;

import static java.util.Collections.emptyList;

import io.hivetopn.plan.graph.Vertex;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ReduceWork;

/** Gives a reducer's aggregation one task, which passes on only its first groups. */
public final class TakeFirstGroups extends HiveBoundEdit {
  private final ReduceWork reducer;
  private final Operator<?> limit;

  public TakeFirstGroups(Operator<?> aggregation, Vertex vertex, int groups, String reason) {
    super(
        aggregation,
        Note.Topic.CHANGED,
        "one reducer takes the first " + groups + " groups",
        reason);
    reducer = (ReduceWork) vertex.work;
    limit = Shells.filterBeside(aggregation, "FirstRows", Integer.toString(groups), emptyList());
  }

  @Override
  void apply() {
    // An edge that may lower the number of tasks can stay: it never raises it.
    reducer.setAutoReduceParallelism(false);
    reducer.setNumReduceTasks(1);
    Splicing.insert(operator, limit, operator.getChildOperators().get(0));
  }
}
