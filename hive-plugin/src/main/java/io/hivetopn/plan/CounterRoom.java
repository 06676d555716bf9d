package io.hivetopn.plan;

import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.task.Counter;
import java.util.Collections;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * How many more names of counters a query can take. Tez and MapReduce fail a job that has too many,
 * by default over 120, and Hive has one for each operator and up to seven for each vertex. So a
 * join of nine tables nearly fills them, and then our counters and extra vertices give way.
 */
public final class CounterRoom {
  private static final String TEZ_LIMIT = "tez.counters.max";
  private static final String MAPREDUCE_LIMIT = "mapreduce.job.counters.max";
  private static final String PER_EDGE = "tez.task.generate.counters.per.io";
  private static final int MAPREDUCE_DEFAULT = 120;
  private static final int TEZ_DEFAULT = 1200;

  /** Errors of the shuffle, files and partitions written, and a few to spare. */
  private static final int OF_A_JOB = 14;

  /** Rows read, and what became of the directories, files and splits. */
  private static final int OF_A_SCAN = 5;

  /** Of the cache and the scheduler. */
  private static final int OF_LLAP = 40;

  /** With {@link #PER_EDGE}, for a vertex's input and its output. */
  private static final int OF_EDGES = 60;

  /** A scan, and two or three vertices with a sink each. */
  private static final int OF_A_FIRST_PASS = OF_A_SCAN + 7;

  public final int limit;
  private final long free;

  /** What the first passes would take, if each aggregation of a table had one. */
  private final long ofFirstPasses;

  private CounterRoom(int limit, long free, long ofFirstPasses) {
    this.limit = limit;
    this.free = free;
    this.ofFirstPasses = ofFirstPasses;
  }

  /** Errs on the side of too little room. A query's jobs are counted as if they were one. */
  public static CounterRoom of(PlanGraph graph, HiveConf conf) {
    boolean isTez = !graph.dags().isEmpty();
    Configuration tezSite = Plan.tezSite();
    boolean countsEdges = isTez && conf.getBoolean(PER_EDGE, tezSite.getBoolean(PER_EDGE, false));
    long used = OF_A_JOB;
    long firstPasses = 0;
    for (Vertex vertex : graph.vertices()) {
      boolean isScan = vertex.work instanceof MapWork;
      used += 1 + vertex.operators.size() + (isScan ? OF_A_SCAN : 0) + (countsEdges ? OF_EDGES : 0);
      used += vertex.operators.stream().filter(CounterRoom::hasAnotherCounter).count();
      if (isScan && vertex.operators.stream().anyMatch(Operators::isHashAggregation)) {
        firstPasses += OF_A_FIRST_PASS + (countsEdges ? 3 * OF_EDGES : 0);
      }
    }
    used += graph.vertices().stream().anyMatch(vertex -> vertex.work.getLlapMode()) ? OF_LLAP : 0;
    int limit = isTez ? limitOfTez(conf, tezSite) : conf.getInt(MAPREDUCE_LIMIT, MAPREDUCE_DEFAULT);
    return new CounterRoom(limit, limit - used, isTez ? firstPasses : 0);
  }

  /** A first pass comes before our counters. */
  public boolean fitsFirstPasses() {
    return free >= ofFirstPasses;
  }

  public boolean fitsOurs() {
    return free - (fitsFirstPasses() ? ofFirstPasses : 0) >= Counter.values().length;
  }

  /** The rows written to a table, or a small table's stand-in and the time to load it. */
  private static boolean hasAnotherCounter(Operator<?> operator) {
    return operator.getConf() instanceof FileSinkDesc || Operators.isMapJoin(operator);
  }

  /**
   * An application master keeps the limit that it started with, so a SET may not have raised it.
   */
  private static int limitOfTez(HiveConf conf, Configuration tezSite) {
    SessionState session = SessionState.get();
    Set<String> set =
        session == null ? Collections.emptySet() : session.getOverriddenConfigurations().keySet();
    int inherited = conf.getInt(MAPREDUCE_LIMIT, TEZ_DEFAULT);
    int ofSite =
        tezSite.getInt(
            TEZ_LIMIT,
            set.contains(MAPREDUCE_LIMIT) ? Math.min(inherited, MAPREDUCE_DEFAULT) : inherited);
    int asked = conf.getInt(TEZ_LIMIT, ofSite);
    return set.contains(TEZ_LIMIT) ? Math.min(asked, ofSite) : asked;
  }
}
