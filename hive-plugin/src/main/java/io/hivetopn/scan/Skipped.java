package io.hivetopn.scan;

import io.hivetopn.task.Counter;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.Reporter;

/** What a scan has not read, on its way to the counters of a task. */
public final class Skipped implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Map<Counter, Long> counts = new EnumMap<>(Counter.class);

  void add(Counter counter, long amount) {
    counts.merge(counter, amount, Long::sum);
  }

  public void report(ScanSpec spec, Reporter reporter, Configuration job) {
    if (spec.has(ScanSpec.Trait.HAS_COUNTERS)) {
      counts.forEach((counter, amount) -> counter.add(amount, reporter, job));
    }
  }

  @Override
  public String toString() {
    return counts.toString();
  }
}
