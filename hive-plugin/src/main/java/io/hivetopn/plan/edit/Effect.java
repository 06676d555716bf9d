package io.hivetopn.plan.edit;

import static java.util.stream.Collectors.toSet;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What the jar does at a shuffle, as {@code EXPLAIN FORMATTED} names it for programs. */
enum Effect {
  /** Drops rows that stock Hive would send, or leaves some unread. */
  PRUNES,
  /** Does the work of a bound of Hive's. */
  REPLACES,
  SENDS_BLOCKS,
  VECTORIZES,
  /** Takes away a bound of Hive's. */
  REMOVES,
  CHANGES,
  /** The query has no room for our counters. */
  UNCOUNTED;

  static Set<Effect> of(List<Note> notes) {
    Set<Note.Topic> done =
        notes.stream().filter(note -> !note.isOff()).map(note -> note.topic).collect(toSet());
    Set<Effect> effects = EnumSet.noneOf(Effect.class);
    for (Note.Topic topic : done) {
      switch (topic) {
        case PRUNED:
        case FILTER:
          effects.add(done.contains(Note.Topic.REPLACED) ? REPLACES : PRUNES);
          break;
        case SKIP:
          effects.add(PRUNES);
          break;
        case BLOCKS:
          effects.add(SENDS_BLOCKS);
          break;
        case VECTORIZED:
          effects.add(VECTORIZES);
          break;
        case REMOVED:
          effects.add(REMOVES);
          break;
        case REPLACED:
          effects.add(REPLACES);
          break;
        case CHANGED:
          effects.add(CHANGES);
          break;
        default:
      }
    }
    if (notes.stream().anyMatch(note -> note.topic == Note.Topic.COUNTERS)) {
      effects.add(UNCOUNTED);
    }
    return effects;
  }
}
