package io.hivetopn.scan.zone;

import static java.util.stream.Collectors.toList;

import io.hivetopn.cutoff.Cutoff;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What follows from several zones together. */
public final class Zones {
  /** Fewer zones fall into line by chance too often. */
  private static final int MIN_ZONES_OF_A_TREND = 4;

  private static final double MIN_SHARE_OF_A_TREND = 0.9;

  private Zones() {}

  /**
   * The tightest key that k rows of these zones are sure to reach, or null. No row may be in two of
   * them, and every row must count.
   *
   * <p>Each zone has one row at its best key. So even on random keys, the k-th best of those leaves
   * about k zones to read.
   */
  public static @Nullable Cutoff provedCutoff(Collection<Zone> zones, int k) {
    List<Zone.Claim> claims =
        zones.stream()
            .flatMap(zone -> zone.claims.stream())
            .sorted(Comparator.comparing(claim -> claim.key))
            .collect(toList());
    long rows = 0;
    for (Zone.Claim claim : claims) {
      rows += claim.rows;
      if (rows >= k) {
        return claim.key;
      }
    }
    return null;
  }

  /** Whether reading the best of these zones, given in file order, is likely to rule others out. */
  public static boolean differ(List<Zone> zones) {
    List<Zone> known = zones.stream().filter(zone -> zone.worst.length > 0).collect(toList());
    return known.size() > 1 && (liesApartFromMost(known) || followATrend(known));
  }

  /** As in a log, by its time descending. */
  public static boolean comeWorstFirst(List<Zone> zones) {
    return differ(zones) && Zone.BEST_FIRST.compare(zones.get(zones.size() - 1), zones.get(0)) < 0;
  }

  private static boolean liesApartFromMost(List<Zone> zones) {
    Zone leader = Collections.min(zones, Zone.BEST_FIRST);
    long beyond = zones.stream().filter(zone -> Zone.compare(zone.best, leader.worst) >= 0).count();
    return 2 * beyond >= zones.size() - 1;
  }

  /** In a log with a few late events, all zones overlap, but each has a later maximum. */
  private static boolean followATrend(List<Zone> zones) {
    int direction = 0;
    for (int i = 1; i < zones.size(); i++) {
      direction += Integer.signum(Zone.BEST_FIRST.compare(zones.get(i - 1), zones.get(i)));
    }
    return zones.size() >= MIN_ZONES_OF_A_TREND
        && Math.abs(direction) >= MIN_SHARE_OF_A_TREND * (zones.size() - 1);
  }
}
