package io.hivetopn.plan;

import io.hivetopn.plan.demand.ColumnNames;
import io.hivetopn.plan.demand.Demands;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.task.TaskShare;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;

/** All that a rule may ask about one statement. */
public final class Plan {
  public final PlanGraph graph;
  public final Demands demands;
  public final ColumnNames names;
  public final HiveConf conf;
  public final Options options;
  public final CounterRoom counters;

  public Plan(PlanGraph graph, HiveConf conf, Options options, CounterRoom counters) {
    this.graph = graph;
    this.conf = conf;
    this.options = options;
    this.counters = counters;
    demands = new Demands(graph, vertex -> ifEditable(vertex).isProved());
    names = new ColumnNames(graph);
  }

  /** Refused unless the vertex's tasks will have this jar. */
  public Outcome<Vertex> ifEditable(Vertex vertex) {
    return JarShipping.ifEditable(vertex, conf, options);
  }

  public boolean isTez() {
    return !graph.dags().isEmpty();
  }

  /** For one of so many stores in a task, which share its budget in equal parts. */
  public TaskShare shareOfOneIn(int stores) {
    return new TaskShare(options.memoryFraction, options.memoryMaxBytes, counters.fitsOurs())
        .dividedBy(Math.max(1, stores));
  }

  /** Tez reads this file, and Hive's configuration does not. */
  public static Configuration tezSite() {
    Configuration site = new Configuration(false);
    site.addResource("tez-site.xml");
    return site;
  }
}
