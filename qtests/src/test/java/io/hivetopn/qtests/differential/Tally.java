package io.hivetopn.qtests.differential;

import java.util.EnumMap;
import java.util.Map;

/** What a run has covered and found. */
final class Tally {
  private final Map<Verdict.Kind, Integer> verdicts = new EnumMap<>(Verdict.Kind.class);
  int queries;
  int pruned;
  int flushed;
  int cutInReader;

  void add(Verdict verdict) {
    queries++;
    verdicts.merge(verdict.kind, 1, Integer::sum);
    boolean readerSkipped = counted(verdict, "TOPN_SCAN_ROWS_SKIPPED");
    pruned += readerSkipped || counted(verdict, "TOPN_ROWS_EXCLUDED") ? 1 : 0;
    flushed += counted(verdict, "TOPN_FLUSHES") ? 1 : 0;
    cutInReader += readerSkipped ? 1 : 0;
  }

  int count(Verdict.Kind kind) {
    return verdicts.getOrDefault(kind, 0);
  }

  @Override
  public String toString() {
    return String.format(
        "%s queries: %s; %s pruned, %s flushed, %s cut off in the reader",
        queries, verdicts, pruned, flushed, cutInReader);
  }

  private static boolean counted(Verdict verdict, String counter) {
    return verdict.counters.getOrDefault(counter, 0L) > 0;
  }
}
