package io.hivetopn.spec;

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

  /** Tez tells each operator its task's memory; MapReduce does not, and has one task to a JVM. */
  public long bytesFor(OperatorDesc operator) {
    long heap = Runtime.getRuntime().maxMemory();
    long told = operator.getMaxMemoryAvailable();
    return Math.min(maxBytes, (long) (fraction * (told > 0 ? Math.min(heap, told) : heap)));
  }
}
