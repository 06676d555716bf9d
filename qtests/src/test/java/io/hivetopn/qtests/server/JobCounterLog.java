package io.hivetopn.qtests.server;

import io.hivetopn.sandbox.CounterHook;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.slf4j.LoggerFactory;

/** Writes MapReduce's counters to a query's log, as Hive itself writes those of Tez. */
public final class JobCounterLog implements ExecuteWithHookContext {
  @Override
  public void run(HookContext context) {
    CounterHook.ofJobs()
        .forEach(
            (name, value) -> LoggerFactory.getLogger(Task.class).info("   {}: {}", name, value));
  }
}
