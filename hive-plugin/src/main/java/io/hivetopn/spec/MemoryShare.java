package io.hivetopn.spec;

import org.apache.hadoop.hive.llap.LlapDaemonInfo;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;

/** One store's part of a task's memory. */
public final class MemoryShare {
  private static final String SEPARATOR = " ";

  private final double fraction;
  private final long maxBytes;

  public MemoryShare(double fraction, long maxBytes) {
    this.fraction = fraction;
    this.maxBytes = maxBytes;
  }

  static MemoryShare decode(String encoded) {
    String[] fields = encoded.split(SEPARATOR, -1);
    return new MemoryShare(Double.parseDouble(fields[0]), Long.parseLong(fields[1]));
  }

  String encode() {
    return fraction + SEPARATOR + maxBytes;
  }

  public MemoryShare dividedBy(int stores) {
    return new MemoryShare(fraction / stores, maxBytes / stores);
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
