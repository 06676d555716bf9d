package io.hivetopn.qtests.differential;

import com.google.common.collect.ImmutableList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;

/** What a run has covered and found. */
final class Tally {
  static final ImmutableList<String> SKIPPED =
      ImmutableList.of(
          "TOPN_SCAN_PARTITIONS_SKIPPED", "TOPN_SCAN_FILES_SKIPPED", "TOPN_SCAN_ZONES_SKIPPED");

  private final Map<Verdict.Kind, Integer> verdicts = new EnumMap<>(Verdict.Kind.class);
  int queries;
  int pruned;
  int flushed;
  int skipped;
  int cutInReader;

  /** How many pruned queries had each feature, and how many backed off. */
  final Map<String, Integer> features = new TreeMap<>();

  void add(Case generated, Verdict verdict) {
    queries++;
    verdicts.merge(verdict.kind, 1, Integer::sum);
    boolean readerSkipped = counted(verdict, "TOPN_SCAN_ROWS_SKIPPED");
    if (readerSkipped
        || counted(verdict, "TOPN_ROWS_EXCLUDED")
        || counted(verdict, "TOPN_FILTER_ROWS_DROPPED")) {
      pruned++;
      Arrays.stream(Shape.values())
          .filter(shape -> shape.isOf(generated.query, verdict.plan))
          .forEach(shape -> features.merge(shape.name(), 1, Integer::sum));
      generated.features().forEach(feature -> features.merge(feature, 1, Integer::sum));
    }
    if (counted(verdict, "TOPN_ROWS_BYPASSED")) {
      features.merge(
          counted(verdict, "TOPN_FLUSHES") ? "late back-off" : "early back-off", 1, Integer::sum);
    }
    for (String zones : SKIPPED) {
      if (counted(verdict, zones)) {
        generated.tables.forEach(
            table -> features.merge(zones + " in " + table.layout.format, 1, Integer::sum));
      }
    }
    if (counted(verdict, "TOPN_BLOCKS_SENT")) {
      features.merge("blocks", 1, Integer::sum);
    }
    skipped += SKIPPED.stream().anyMatch(zones -> counted(verdict, zones)) ? 1 : 0;
    flushed += counted(verdict, "TOPN_FLUSHES") ? 1 : 0;
    cutInReader += readerSkipped ? 1 : 0;
  }

  int count(Verdict.Kind kind) {
    return verdicts.getOrDefault(kind, 0);
  }

  @Override
  public String toString() {
    return String.format(
        "%s queries: %s; %s pruned, %s flushed, %s cut off in the reader, %s skipped zones; %s",
        queries, verdicts, pruned, flushed, cutInReader, skipped, features);
  }

  private static boolean counted(Verdict verdict, String counter) {
    return verdict.counters.getOrDefault(counter, 0L) > 0;
  }
}
