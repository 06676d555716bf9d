package io.hivetopn.plan.edit;

import io.hivetopn.compat.RuntimeStatistics;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.DriverContext;
import org.apache.hadoop.hive.ql.exec.DependencyCollectionTask;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.TaskFactory;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.DependencyCollectionWork;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A first task of the query, which keeps Hive from learning the row counts that our edits have
 * changed.
 *
 * <p>After {@code SELECT * FROM t ORDER BY v LIMIT 3}, the scan's counter shows only the rows that
 * the cutoff let through. Hive would store that as the size of {@code t}, and broadcast the table
 * in someone's next join. It takes a task to prevent that, as a hook is not given the query's
 * context.
 */
public final class HideRowCounts extends DependencyCollectionTask {
  private static final long serialVersionUID = 1L;
  private static final Logger LOGGER = LoggerFactory.getLogger(HideRowCounts.class);

  private final transient List<TezWork> dags;

  /** Ids, because a shell takes that of the sink that it replaces. */
  private final transient Set<String> operatorIds = new HashSet<>();

  /** Must be made before the plan is edited. */
  HideRowCounts(PlanGraph graph, List<Edit> edits) {
    dags = graph.dags();
    for (Edit edit : edits) {
      Set<Operator<?>> affected = new HashSet<>(edit.copies);
      if (edit.firstAffected != null) {
        addFrom(edit.firstAffected, Place.BEFORE_THE_CUT, graph, affected);
      }
      affected.forEach(operator -> operatorIds.add(operator.getOperatorId()));
    }
    Task<DependencyCollectionWork> plain = TaskFactory.get(new DependencyCollectionWork());
    setId(plain.getId());
    setWork(plain.getWork());
  }

  /** Hive learns only from Tez. */
  boolean isNeeded() {
    return !dags.isEmpty() && !operatorIds.isEmpty();
  }

  @Override
  public int execute() {
    for (TezWork dag : dags) {
      for (BaseWork vertex : dag.getAllWork()) {
        vertex.getAllOperators().stream()
            .filter(operator -> operatorIds.contains(operator.getOperatorId()))
            .forEach(this::hide);
      }
    }
    return 0;
  }

  /** The same method, as Hive 3.1 declares it. */
  public int execute(DriverContext unused) {
    return execute();
  }

  @Override
  public boolean canExecuteInParallel() {
    return false;
  }

  private void hide(Operator<?> operator) {
    try {
      RuntimeStatistics.ignore(operator, this);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      // Hive makes the same calls to learn the count, so this is no reason to fail the query.
      LOGGER.warn("hive-topn could not hide the row count of {} from Hive", operator, e);
    }
  }

  /**
   * Counts are right again after a limit on one reducer, and after the filters that follow a
   * window.
   */
  private static void addFrom(
      Operator<?> operator, Place place, PlanGraph graph, Set<Operator<?>> affected) {
    boolean isRightAgain =
        place == Place.AFTER_ITS_FILTER
            ? !Operators.isRowByRow(operator)
            : operator.getConf() instanceof LimitDesc && graph.vertexOf(operator).isSingleReducer();
    if (!isRightAgain && affected.add(operator)) {
      for (Operator<?> consumer : graph.consumers(operator)) {
        addFrom(consumer, place.after(operator), graph, affected);
      }
    }
  }

  private enum Place {
    BEFORE_THE_CUT,
    AFTER_A_WINDOW,
    AFTER_ITS_FILTER;

    Place after(Operator<?> operator) {
      if (!Operators.isRowByRow(operator)) {
        return Operators.isWindow(operator) ? AFTER_A_WINDOW : BEFORE_THE_CUT;
      }
      return this == AFTER_A_WINDOW && operator.getConf() instanceof FilterDesc
          ? AFTER_ITS_FILTER
          : this;
    }
  }
}
