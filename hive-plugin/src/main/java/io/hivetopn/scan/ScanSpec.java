package io.hivetopn.scan;

import io.hivetopn.cutoff.Counting;
import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.scan.zone.ZoneKey;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the planner tells a table scan. It travels in the job properties of that scan alone. */
public final class ScanSpec implements Serializable {
  private static final long serialVersionUID = 1L;

  /** What the planner has found. */
  public enum Trait {
    /** The query has room for our counters. */
    HAS_COUNTERS,
    /** A window with {@code PARTITION BY}. Any zone can hold a group's best row. */
    HAS_GROUPS,
    /** Our readers may open the files, and skip within a stripe or a Parquet row group. */
    OPENS_FILES,
    /** The daemon reads through its cache, and takes only splits of Hive's own. */
    IN_LLAP
  }

  /** Those of the sink. */
  public final CutoffId id;

  public final Bound bound;

  /** The sink's first order keys. None if no zone is to be skipped or moved. */
  public final List<ZoneKey> zoneKeys;

  public final @Nullable RowTest rowTest;

  /** Of the rows in the files. */
  public final Counting counting;

  private final Set<Trait> traits;

  public ScanSpec(
      CutoffId id,
      Bound bound,
      List<ZoneKey> zoneKeys,
      @Nullable RowTest rowTest,
      Counting counting,
      Set<Trait> traits) {
    this.counting = counting;
    this.id = id;
    this.bound = bound;
    this.zoneKeys = zoneKeys;
    this.rowTest = rowTest;
    this.traits = traits;
  }

  public ScanSpec with(List<ZoneKey> keys, @Nullable RowTest test) {
    return new ScanSpec(id, bound, keys, test, counting, traits);
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Statistics count rows, and cannot tell how many keys or groups those have. */
  public boolean statisticsProveABound() {
    return counting == Counting.EVERY_ROW
        && !has(Trait.HAS_GROUPS)
        && bound.policy() != TiePolicy.DISTINCT_KEYS;
  }
}
