package io.hivetopn.plan.edit;

import static java.util.Arrays.asList;
import static java.util.stream.Collectors.joining;

import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.jspecify.annotations.Nullable;

/** One line of what the jar says about a plan. */
public final class Note {
  /** What the line is about, in the order of a report. */
  public enum Topic {
    PRUNED(""),
    NOT_PRUNED(""),
    /** A Top-N filter of ours, before the shuffle. */
    FILTER("filter"),
    /** One that a vertex has to do without. */
    NO_FILTER("filter"),
    /** A scan that finds the groups for a filter, before the query's own. */
    FIRST_PASS("first pass"),
    /** Whether the shuffle goes in blocks. */
    BLOCKS("blocks"),

    /** A map vertex that Hive had left in row mode. */
    VECTORIZED("vectorized"),
    SCAN("scan"),
    /** The zones that the scan may skip. */
    SKIP("skip"),
    /** That it skips none, but reads the best first. */
    BEST_FIRST("skip"),
    CARRY("carry"),
    /** That the query has no room for ours. */
    COUNTERS("counters"),

    /** A bound of Hive's whose work our sink or filter does. */
    REPLACED("replaced"),
    /** A bound of Hive's that is not known to be safe. The query may be slower without it. */
    REMOVED("removed"),
    /** A bound of Hive's that stays, with another number or on fewer reducers. */
    CHANGED("changed");

    final String word;

    Topic(String word) {
      this.word = word;
    }
  }

  final Operator<?> operator;
  final Topic topic;
  final String text;

  public Note(Operator<?> operator, Topic topic, String text) {
    this.operator = operator;
    this.topic = topic;
    // A key can hold a user's string, which must not start a line of the log.
    this.text = text.replace("\r", "\\r").replace("\n", "\\n");
  }

  /** Whether it only says why its feature is not used. */
  boolean isOff() {
    return text.startsWith("off: ");
  }

  /** Such as "PRUNES SENDS_BLOCKS". Null for a plan that people will read. */
  static @Nullable String effects(List<Note> notes, boolean isJson) {
    return isJson ? Effect.of(notes).stream().map(Effect::name).collect(joining(" ")) : null;
  }

  /** The texts on these topics as one line, or null if there are none. */
  static @Nullable String join(List<Note> notes, Topic... topics) {
    String line =
        notes.stream()
            .filter(note -> asList(topics).contains(note.topic))
            .map(note -> note.text)
            .distinct()
            .collect(joining("; "));
    return line.isEmpty() ? null : line;
  }

  /** Such as "scan: off: the table is transactional". */
  String withTopic() {
    return topic.word.isEmpty() ? text : topic.word + ": " + text;
  }
}
