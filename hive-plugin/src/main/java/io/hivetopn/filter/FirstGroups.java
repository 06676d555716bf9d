package io.hivetopn.filter;

import static java.util.Collections.emptyList;

import io.hivetopn.plan.Plan;
import io.hivetopn.plan.edit.Edit;
import io.hivetopn.plan.edit.Note;
import io.hivetopn.plan.edit.Splicing;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Reason;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ReduceWork;

/**
 * The rule for an aggregation whose ties the demands have broken by its other keys: it gets one
 * task, and passes on only its first groups.
 */
public final class FirstGroups {
  private FirstGroups() {}

  public static Stream<Edit> edits(Vertex vertex, Plan plan) {
    return vertex.operators.stream()
        .filter(operator -> plan.demands.firstGroupsOf(operator).isPresent())
        .map(
            operator ->
                edit(
                    operator,
                    plan.demands.firstGroupsOf(operator).getAsInt(),
                    (ReduceWork) vertex.work));
  }

  private static Edit edit(Operator<?> aggregation, int groups, ReduceWork reducer) {
    Operator<?> limit = Splicing.filterBeside(aggregation, FirstRows.class, groups, emptyList());
    Runnable change =
        () -> {
          // An edge that may lower the number of tasks can stay: it never raises it.
          reducer.setAutoReduceParallelism(false);
          reducer.setNumReduceTasks(1);
          Splicing.insert(aggregation, limit, aggregation.getChildOperators().get(0));
        };
    String text =
        "one reducer takes the first "
            + (groups == 1 ? "group" : groups + " groups")
            + ": "
            + Reason.WHOLE_GROUPS.text();
    return Edit.of(aggregation, change, new Note(aggregation, Note.Topic.CHANGED, text));
  }
}
