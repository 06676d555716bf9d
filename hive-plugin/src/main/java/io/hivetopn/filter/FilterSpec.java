package io.hivetopn.filter;

import static java.util.Collections.emptyList;

import io.hivetopn.cutoff.Counting;
import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.key.BatchKeys;
import io.hivetopn.store.Bound;
import io.hivetopn.task.TaskShare;
import java.io.Serializable;

/** What the planner tells a Top-N filter. */
final class FilterSpec implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Where the filter's cutoffs come from. */
  enum Source {
    /** From the keys that have passed it. */
    OWN_KEYS,
    /** The same, but a char or varchar key counts only if it is ASCII, as it is decoded later. */
    OWN_ASCII_KEYS,
    /** From the best key of each group that has passed it. There is one cutoff for all groups. */
    BEST_OF_EACH_GROUP,
    /** From a later filter or sink. */
    FED_BACK
  }

  /** Those of the later stage, if the cutoffs are fed back from there. */
  final CutoffId id;

  final Bound bound;
  final Source source;

  /** In row mode, a key's index is its place among the filter's expressions. */
  final BatchKeys keys;

  /** Of the rows that pass it. */
  final Counting counting;

  final TaskShare share;

  FilterSpec(
      CutoffId id, Bound bound, Source source, BatchKeys keys, Counting counting, TaskShare share) {
    this.id = id;
    this.bound = bound;
    this.source = source;
    this.keys = keys;
    this.counting = counting;
    this.share = share;
  }

  /** The keys by which a row finds its cutoff, and is compared with it. */
  BatchKeys testedKeys() {
    return source == Source.BEST_OF_EACH_GROUP ? new BatchKeys(emptyList(), keys.order) : keys;
  }
}
