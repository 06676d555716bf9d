package io.hivetopn.spec;

import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the planner tells a table scan. It travels in the job properties of that scan alone. */
public final class ScanSpec {
  /** What the planner has found. */
  public enum Trait {
    /** No row is filtered out, deleted or lost on its way, so each counts towards k. */
    EVERY_ROW_COUNTS,
    /** A window with {@code PARTITION BY}. Any zone can hold a group's best row. */
    HAS_GROUPS,
    /** Our readers may open the files, and skip within a stripe or a Parquet row group. */
    OPENS_FILES,
    /** The daemon reads through its cache, and takes only splits of Hive's own. */
    IN_LLAP
  }

  private static final String PREFIX = "hivetopn.scan.";
  private static final String ID = PREFIX + "id";
  private static final String BOUND = PREFIX + "bound";
  private static final String ZONE_KEY = PREFIX + "zone.key.";
  private static final String ROW_TEST = PREFIX + "row.test";

  /** Those of the sink. */
  public final CutoffId id;

  public final Bound bound;

  /** The sink's first order keys. None if no zone is to be skipped or moved. */
  public final List<ZoneKey> zoneKeys;

  public final @Nullable RowTest rowTest;
  private final Set<Trait> traits;

  public ScanSpec(
      CutoffId id,
      Bound bound,
      List<ZoneKey> zoneKeys,
      @Nullable RowTest rowTest,
      Set<Trait> traits) {
    this.id = id;
    this.bound = bound;
    this.zoneKeys = zoneKeys;
    this.rowTest = rowTest;
    this.traits = traits;
  }

  /** Null for a scan that the planner has left alone. */
  public static @Nullable ScanSpec read(Function<String, @Nullable String> properties) {
    String id = properties.apply(ID);
    String bound = properties.apply(BOUND);
    if (id == null || bound == null) {
      return null;
    }
    List<ZoneKey> zoneKeys = new ArrayList<>();
    for (String key; (key = properties.apply(ZONE_KEY + zoneKeys.size())) != null; ) {
      zoneKeys.add(ZoneKey.decode(key));
    }
    Set<Trait> traits = EnumSet.allOf(Trait.class);
    traits.removeIf(trait -> properties.apply(PREFIX + trait) == null);
    String rowTest = properties.apply(ROW_TEST);
    return new ScanSpec(
        CutoffId.decode(id),
        Bound.decode(bound),
        zoneKeys,
        rowTest == null ? null : RowTest.decode(rowTest),
        traits);
  }

  public Map<String, String> toProperties() {
    Map<String, String> properties = new HashMap<>();
    properties.put(ID, id.encode());
    properties.put(BOUND, bound.encode());
    for (int i = 0; i < zoneKeys.size(); i++) {
      properties.put(ZONE_KEY + i, zoneKeys.get(i).encode());
    }
    traits.forEach(trait -> properties.put(PREFIX + trait, "true"));
    if (rowTest != null) {
      properties.put(ROW_TEST, rowTest.encode());
    }
    return properties;
  }

  public ScanSpec with(List<ZoneKey> keys, @Nullable RowTest test) {
    return new ScanSpec(id, bound, keys, test, traits);
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Statistics count rows, and cannot tell how many keys or groups those have. */
  public boolean statisticsProveABound() {
    return has(Trait.EVERY_ROW_COUNTS)
        && !has(Trait.HAS_GROUPS)
        && bound.policy() != TiePolicy.DISTINCT_KEYS;
  }
}
