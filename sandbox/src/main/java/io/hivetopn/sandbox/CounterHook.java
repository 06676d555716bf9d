package io.hivetopn.sandbox;

import io.hivetopn.client.Result;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.MapRedStats;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.mapred.Counters;
import org.apache.tez.common.counters.CounterGroup;
import org.apache.tez.common.counters.TezCounter;
import org.apache.tez.common.counters.TezCounters;

/** Saves a statement's counters, which Hive discards with the plan before the driver returns. */
public final class CounterHook implements ExecuteWithHookContext {
  /** Hive makes the hook itself, and calls it on the thread that runs the statement. */
  private static final ThreadLocal<Map<String, Long>> SAVED = ThreadLocal.withInitial(HashMap::new);

  @Override
  public void run(HookContext context) {
    SAVED.get().putAll(ofJobs());
    for (TezTask task : Utilities.getTezTasks(context.getQueryPlan().getRootTasks())) {
      TezCounters counters = task.getTezCounters();
      if (counters == null) {
        continue;
      }
      for (CounterGroup group : counters) {
        for (TezCounter counter : group) {
          SAVED.get().merge(counter.getName(), counter.getValue(), Long::sum);
        }
      }
      SAVED
          .get()
          .merge(Result.ROWS_AGGREGATED, rowsAggregated(task.getWork(), counters), Long::sum);
    }
  }

  /**
   * Hive counts what each of its operators gives, and the jar's filters have one counter for this.
   */
  private static long rowsAggregated(TezWork dag, TezCounters counters) {
    Stream<String> ofParents =
        dag.getAllWork().stream()
            .flatMap(vertex -> vertex.getAllOperators().stream())
            .filter(operator -> operator.getConf() instanceof GroupByDesc)
            .flatMap(aggregation -> aggregation.getParentOperators().stream())
            .map(parent -> "RECORDS_OUT_OPERATOR_" + parent.getOperatorId());
    // The branches of a union can be copies of one operator, with one counter.
    return Stream.concat(ofParents.distinct(), Stream.of("TOPN_FILTER_ROWS_AGGREGATED"))
        .map(name -> counters.getGroup("HIVE").findCounter(name, false))
        .filter(Objects::nonNull)
        .mapToLong(TezCounter::getValue)
        .sum();
  }

  /** The counters of the MapReduce jobs of the statement that this thread is running. */
  public static Map<String, Long> ofJobs() {
    Map<String, Long> totals = new HashMap<>();
    Map<String, MapRedStats> jobs = SessionState.get().getMapRedStats();
    if (jobs == null) {
      return totals;
    }
    for (MapRedStats job : jobs.values()) {
      for (Counters.Group group : job.getCounters()) {
        group.forEach(counter -> totals.merge(counter.getName(), counter.getValue(), Long::sum));
      }
    }
    return totals;
  }

  /** Returns what this thread has saved, and forgets it. */
  static Map<String, Long> take() {
    Map<String, Long> counters = SAVED.get();
    SAVED.remove();
    return counters;
  }
}
