package io.hivetopn.scan;

import static java.util.stream.Collectors.toList;

import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.Zones;
import io.hivetopn.task.Counter;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Hands out the zones of a split or of one extent, and leaves out those that the task's cutoff has
 * excluded by then.
 *
 * <p>Zones that all overlap come in file order and all at once. Others come best first, in rounds.
 * A round costs a seek in each column, so each is three times as long as all that the task has read
 * before: "the latest 100" reads one row group, and a query that needs all has only a few rounds.
 */
public final class Rounds {
  private static final int GROWTH = 3;
  private static final int FIRST_ROWS_OF_A_WINDOW = 30_000;

  private final List<Zone> zones;
  private final ScanTask task;
  private final boolean goesBestFirst;
  private final Deque<Integer> pending = new ArrayDeque<>();
  private final BitSet spanned = new BitSet();

  /**
   * For zones in file order.
   *
   * @param isWanted by index; false for a zone that the query's own predicate has ruled out
   */
  public Rounds(List<Zone> zones, IntPredicate isWanted, ScanTask task) {
    this.zones = zones;
    this.task = task;
    if (task.spec.statisticsProveABound()) {
      task.tighten(Zones.provedCutoff(zones, task.spec.bound.k()));
    }
    // A window skips nothing, and gains only from meeting each group's best rows first.
    goesBestFirst =
        task.spec.has(ScanSpec.Trait.HAS_GROUPS)
            ? Zones.comeWorstFirst(zones)
            : Zones.differ(zones);
    List<Integer> order =
        IntStream.range(0, zones.size()).filter(isWanted).boxed().collect(toList());
    if (goesBestFirst) {
      order.sort(Comparator.comparing(zones::get, Zone.BEST_FIRST));
    }
    pending.addAll(order);
  }

  /** Whether a zone is left that can hold a row of the answer. */
  public boolean hasNext() {
    while (!pending.isEmpty() && task.excludes(zones.get(pending.peek()))) {
      task.countSkipped(Counter.TOPN_SCAN_ZONES_SKIPPED, 1, zones.get(pending.remove()).rows);
    }
    return !pending.isEmpty();
  }

  /** The index of the zone that {@link #hasNext} has found. */
  public int nextZone() {
    return pending.remove();
  }

  /** The indexes of the zones to read next. May be none. */
  public BitSet nextRound() {
    return take(best());
  }

  /**
   * The same, with all that lies between them and the rounds before. So it is one run of
   * neighbours, or one on each side of those. For when all zones are wanted.
   */
  BitSet nextRoundWithoutGaps() {
    BitSet round = best();
    round.or(spanned);
    round.set(Math.max(0, round.nextSetBit(0)), round.length());
    round.andNot(spanned);
    spanned.or(round);
    return take(round);
  }

  private BitSet best() {
    long wanted = goesBestFirst ? rowsOfARound() : Long.MAX_VALUE;
    BitSet round = new BitSet();
    long rows = 0;
    for (int zone : pending) {
      if ((round.isEmpty() || rows < wanted) && !task.excludes(zones.get(zone))) {
        round.set(zone);
        rows += zones.get(zone).rows;
      }
    }
    return round;
  }

  private BitSet take(BitSet round) {
    pending.removeIf(round::get);
    task.cutoffs.countScanned(round.stream().mapToLong(zone -> zones.get(zone).rows).sum());
    return round;
  }

  /** Within a round a window meets its rows worst first, and stores many that it will drop. */
  private long rowsOfARound() {
    long scanned = task.cutoffs.rowsScanned();
    return task.spec.has(ScanSpec.Trait.HAS_GROUPS)
        ? Math.max(scanned, FIRST_ROWS_OF_A_WINDOW)
        : GROWTH * scanned;
  }
}
