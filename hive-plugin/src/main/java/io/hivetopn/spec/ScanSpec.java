package io.hivetopn.spec;

import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.key.BatchKeys;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** What the planner tells a table scan. It travels in the job properties of that scan alone. */
public final class ScanSpec {
  /** What a reader may conclude from rows that the sink has not seen. Each includes the last. */
  public enum Trust {
    /** Nothing, because a filter may drop them. */
    NONE,
    /** Every row counts, so the rows of a batch may exclude each other. */
    ROWS,
    /** The first order key is a stored column as it is, so its statistics bound the answer. */
    STATISTICS
  }

  private static final String ID = "hivetopn.scan.id";
  private static final String POLICY = "hivetopn.scan.policy";
  private static final String K = "hivetopn.scan.k";
  private static final String KEYS = "hivetopn.scan.keys";
  private static final String STORED_KEYS = "hivetopn.scan.stored.keys";
  private static final String TRUST = "hivetopn.scan.trust";
  private static final String SWITCHES_PLUGINS_ON = "hivetopn.scan.switches.plugins.on";

  /** Those of the sink. */
  public final CutoffId id;

  public final Bound bound;

  /** All of the sink's group columns, and its order columns as far as the reader has them. */
  public final BatchKeys keys;

  /** The names of those that are in the files, each a plain identifier. */
  public final List<String> storedKeys;

  public final Trust trust;

  /** Whether ORC's filter plugins would be off, were it not for ours. */
  public final boolean switchesPluginsOn;

  public ScanSpec(
      CutoffId id,
      Bound bound,
      BatchKeys keys,
      List<String> storedKeys,
      Trust trust,
      boolean switchesPluginsOn) {
    this.id = id;
    this.bound = bound;
    this.keys = keys;
    this.storedKeys = storedKeys;
    this.trust = trust;
    this.switchesPluginsOn = switchesPluginsOn;
  }

  /** Null for a scan that the planner has left alone. */
  public static @Nullable ScanSpec read(Configuration job) {
    String id = job.get(ID);
    return id == null
        ? null
        : new ScanSpec(
            CutoffId.decode(id),
            new Bound(TiePolicy.valueOf(job.get(POLICY)), Integer.parseInt(job.get(K))),
            BatchKeys.decode(job.get(KEYS)),
            Arrays.asList(job.getStrings(STORED_KEYS)),
            Trust.valueOf(job.get(TRUST)),
            job.getBoolean(SWITCHES_PLUGINS_ON, true));
  }

  public Map<String, String> toProperties() {
    Map<String, String> properties = new HashMap<>();
    properties.put(ID, id.encode());
    properties.put(POLICY, bound.policy().name());
    properties.put(K, Integer.toString(bound.k()));
    properties.put(KEYS, keys.encode());
    properties.put(STORED_KEYS, String.join(",", storedKeys));
    properties.put(TRUST, trust.name());
    properties.put(SWITCHES_PLUGINS_ON, Boolean.toString(switchesPluginsOn));
    return properties;
  }
}
