package io.hivetopn.plan.edit;

import static java.util.stream.Collectors.toList;

import io.hivetopn.plan.graph.PlanGraph;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.ExplainWork;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All edits to one statement's plan, and the reasons for those that are not made. */
public final class Rewrite {
  private static final Logger LOG = LoggerFactory.getLogger(Rewrite.class);

  private final PlanGraph graph;
  private final List<Edit> edits;
  private final Report report;
  private final HideRowCounts hideRowCounts;

  /** Does all that can fail, and changes nothing. */
  public Rewrite(PlanGraph graph, List<Edit> edits) {
    this.graph = graph;
    this.edits = edits;
    report =
        new Report(graph, edits.stream().flatMap(edit -> edit.notes.stream()).collect(toList()));
    hideRowCounts = new HideRowCounts(graph, edits);
  }

  /** Changes the plan that has these root tasks. */
  public void apply(List<Task<?>> rootTasks, String queryId) {
    edits.forEach(Edit::apply);
    DaemonCheck.addToEditedVertices(graph.dags());
    report.logLines().forEach(line -> LOG.info("hive-topn: query {}: {}", queryId, line));
    ExplainWork explain = graph.explain();
    if (explain != null) {
      report.addTo(explain, new PlanGraph(rootTasks));
    } else if (hideRowCounts.isNeeded()) {
      // Hive starts the root tasks in turn, and stops at the first that fails.
      rootTasks.add(0, hideRowCounts);
    }
  }

  /** Only says what {@link #apply} would do. */
  public void dryRun(String queryId) {
    LOG.info("hive-topn dry run: query {}: {}", queryId, report.dryRun());
  }
}
