package io.hivetopn.plan;

import static java.util.stream.Collectors.toList;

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
import io.hivetopn.plan.rewrite.Note;
import io.hivetopn.plan.rewrite.Rewrite;
import io.hivetopn.plan.vector.Snapshot;
import io.hivetopn.plan.vector.Vectorizing;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** Internal. Works out every edit to one statement's plan. */
public final class Planner {
  private final List<Task<?>> rootTasks;
  private final List<Note> notes = new ArrayList<>();
  private PlanGraph graph;

  public Planner(List<Task<?>> rootTasks) {
    this.rootTasks = rootTasks;
    graph = new PlanGraph(rootTasks);
  }

  public boolean hasWork() {
    return graph.operators().anyMatch(Operators::isLimitOrWindow) || Vectorizing.hasWork(graph);
  }

  /**
   * Vectorizes first, as the edits depend on the operators that this makes. After a failure the
   * plan is Hive's own again.
   */
  public Rewrite vectorizeAndPlan(HiveConf conf, Options options)
      throws HiveException, IllegalAccessException {
    if (!Vectorizing.hasWork(graph)) {
      return plan(conf, options);
    }
    Snapshot stock =
        new Snapshot(graph.vertices().stream().map(each -> each.work).collect(toList()));
    try {
      notes.addAll(Vectorizing.apply(graph, conf, options));
      graph = new PlanGraph(rootTasks);
      return plan(conf, options);
    } catch (Throwable e) {
      stock.restore();
      throw e;
    }
  }

  /** Changes nothing. */
  public Rewrite plan(HiveConf conf, Options options) throws HiveException {
    Demands demands = new Demands(graph, vertex -> Placement.isEditable(vertex, conf, options));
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
    notes.addAll(placement.notes);
    return new Rewrite(graph, edits, notes);
  }
}
