package io.hivetopn.spec;

import static java.util.Collections.emptyList;

import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.key.BatchKeys;
import io.hivetopn.store.Bound;

/** What the planner tells a Top-N filter. */
public final class FilterSpec {
  /** Where the filter's cutoffs come from. */
  public enum Source {
    /** From the keys that have passed it. */
    OWN_KEYS,
    /** The same, but a char or varchar key counts only if it is ASCII, as it is decoded later. */
    OWN_ASCII_KEYS,
    /** From the best key of each group that has passed it. There is one cutoff for all groups. */
    BEST_OF_EACH_GROUP,
    /** From a later filter or sink, which each of its survivors will reach. */
    FED_BACK,
    /** From a later one that some of them may not reach, as after an inner join. */
    FED_BACK_PAST_LOSSES;

    public boolean isFedBack() {
      return this == FED_BACK || this == FED_BACK_PAST_LOSSES;
    }
  }

  private static final String SEPARATOR = "\t";

  /** Those of the later stage, if the cutoffs are fed back from there. */
  public final CutoffId id;

  public final Bound bound;
  public final Source source;

  /** In row mode, a key's index is its place among the filter's expressions. */
  public final BatchKeys keys;

  public final MemoryShare memory;

  public FilterSpec(CutoffId id, Bound bound, Source source, BatchKeys keys, MemoryShare memory) {
    this.id = id;
    this.bound = bound;
    this.source = source;
    this.keys = keys;
    this.memory = memory;
  }

  public static FilterSpec decode(String encoded) {
    String[] fields = encoded.split(SEPARATOR, -1);
    return new FilterSpec(
        CutoffId.decode(fields[0]),
        Bound.decode(fields[1]),
        Source.valueOf(fields[2]),
        BatchKeys.decode(fields[3]),
        MemoryShare.decode(fields[4]));
  }

  public String encode() {
    return String.join(
        SEPARATOR, id.encode(), bound.encode(), source.name(), keys.encode(), memory.encode());
  }

  /** The keys by which a row finds its cutoff, and is compared with it. */
  public BatchKeys testedKeys() {
    return source == Source.BEST_OF_EACH_GROUP ? new BatchKeys(emptyList(), keys.order) : keys;
  }
}
