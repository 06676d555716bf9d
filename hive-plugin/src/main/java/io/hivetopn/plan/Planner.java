package io.hivetopn.plan;

import io.hivetopn.plan.audit.Audit;
import io.hivetopn.plan.demand.ColumnNames;
import io.hivetopn.plan.demand.Demands;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.place.Options;
import io.hivetopn.plan.place.Placement;
import io.hivetopn.plan.rewrite.Coverage;
import io.hivetopn.plan.rewrite.Edit;
import io.hivetopn.plan.rewrite.Rewrite;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Internal. Works out every edit to one statement's plan, and makes none. */
public final class Planner {
  private final PlanGraph graph;

  public Planner(List<Task<?>> rootTasks) {
    graph = new PlanGraph(rootTasks);
  }

  public boolean hasLimitOrWindow() {
    return graph.operators().anyMatch(Operators::isLimitOrWindow);
  }

  public Rewrite plan(HiveConf conf, Options options) throws HiveException {
    Demands demands = new Demands(graph, vertex -> Placement.isEditable(vertex, conf));
    ColumnNames names = new ColumnNames(graph);
    Placement placement = new Placement(graph, demands, names, conf, options);
    Audit audit = new Audit(demands, names);
    List<Edit> edits = new ArrayList<>();
    for (Vertex vertex : graph.vertices()) {
      Coverage coverage = placement.prune(vertex);
      vertex.operators.forEach(
          operator -> audit.of(operator, vertex, coverage).ifPresent(edits::add));
    }
    edits.addAll(placement.edits);
    return new Rewrite(graph, edits, placement.notes);
  }
}
