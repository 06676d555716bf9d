package io.hivetopn.scan;

import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.Reporter;

/** What a scan has not read, on its way to the counters of a task. */
public final class Skipped {
  /** The counters, as users see them. Tez limits their names, so one that is 0 is left out. */
  enum Counter {
    TOPN_SCAN_PARTITIONS_SKIPPED,
    TOPN_SCAN_FILES_SKIPPED,
    TOPN_SCAN_ZONES_SKIPPED,
    TOPN_SCAN_ROWS_SKIPPED;

    void add(long amount, Reporter reporter, Configuration job) {
      if (amount > 0) {
        reporter.incrCounter(job.get("hive.counters.group.name", "HIVE"), name(), amount);
      }
    }
  }

  private final Map<Counter, Long> counts = new EnumMap<>(Counter.class);

  public static Skipped decode(String encoded) {
    Skipped skipped = new Skipped();
    String[] counts = encoded.split(" ", -1);
    for (Counter counter : Counter.values()) {
      skipped.add(counter, Long.parseLong(counts[skipped.counts.size()]));
    }
    return skipped;
  }

  public String encode() {
    return Stream.of(Counter.values())
        .map(counter -> counts.getOrDefault(counter, 0L).toString())
        .collect(Collectors.joining(" "));
  }

  void add(Counter counter, long amount) {
    counts.merge(counter, amount, Long::sum);
  }

  public void report(Reporter reporter, Configuration job) {
    counts.forEach((counter, amount) -> counter.add(amount, reporter, job));
  }

  @Override
  public String toString() {
    return counts.toString();
  }
}
