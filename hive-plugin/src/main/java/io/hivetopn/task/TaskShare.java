package io.hivetopn.task;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.llap.LlapDaemonInfo;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.io.LongWritable;

/** What one operator of ours may use of its task: a part of the memory, and perhaps counters. */
public final class TaskShare implements Serializable {
  private static final long serialVersionUID = 1L;

  private final double fraction;
  private final long maxBytes;

  /** False where the query has no room for their names. */
  public final boolean hasCounters;

  public TaskShare(double fraction, long maxBytes, boolean hasCounters) {
    this.hasCounters = hasCounters;
    this.fraction = fraction;
    this.maxBytes = maxBytes;
  }

  public TaskShare dividedBy(int stores) {
    return new TaskShare(fraction / stores, maxBytes / stores, hasCounters);
  }

  /** Where to put counters, given the map from which Hive reads an operator's. */
  public Map<String, LongWritable> counters(Map<String, LongWritable> ofOperator) {
    return hasCounters ? ofOperator : new HashMap<>();
  }

  /**
   * Tez tells most operators their task's memory, and MapReduce none. A JVM has one task, unless it
   * is an LLAP daemon.
   */
  public long bytesFor(OperatorDesc operator) {
    LlapDaemonInfo daemon = LlapDaemonInfo.INSTANCE;
    long heap = Runtime.getRuntime().maxMemory() / (daemon.isLlap() ? daemon.getNumExecutors() : 1);
    long told = operator.getMaxMemoryAvailable();
    return Math.min(maxBytes, (long) (fraction * (told > 0 ? Math.min(heap, told) : heap)));
  }
}
