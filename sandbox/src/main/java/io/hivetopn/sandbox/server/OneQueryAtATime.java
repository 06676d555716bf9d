package io.hivetopn.sandbox.server;

import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHookContext;
import org.apache.hadoop.hive.ql.io.IOContextMap;

/**
 * Makes the statements that run tasks take turns. Local tasks keep their state in static maps, by
 * the name of their vertex, so the "Map 1" of one query would take the input path of another's.
 * Other statements do not wait, so that a long query holds up no new connection or health check.
 */
public final class OneQueryAtATime implements QueryLifeTimeHook {
  /** Hive calls both methods on one thread, and the second whatever has happened. */
  private static final ReentrantLock TURN = new ReentrantLock(/* fair= */ true);

  @Override
  public void beforeExecution(QueryLifeTimeHookContext query) {
    if (Utilities.getNumClusterJobs(query.getHookContext().getQueryPlan().getRootTasks()) == 0) {
      return;
    }
    // The stages of one query would clash in the same way.
    query.getHiveConf().setBoolean("hive.exec.parallel", false);
    try {
      TURN.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Cancelled while waiting for another query.");
    }
  }

  @Override
  public void afterExecution(QueryLifeTimeHookContext query, boolean hasFailed) {
    if (!TURN.isHeldByCurrentThread()) {
      return;
    }
    if (hasFailed) {
      // A reader that has thrown leaves state behind, in which later queries lose rows.
      IOContextMap.clear();
    }
    TURN.unlock();
  }

  @Override
  public void beforeCompile(QueryLifeTimeHookContext query) {}

  @Override
  public void afterCompile(QueryLifeTimeHookContext query, boolean hasFailed) {}
}
