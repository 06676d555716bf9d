package io.hivetopn.plan.edit;

import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.jspecify.annotations.Nullable;

/**
 * One change to a plan, with what the user is told of it. A rule does all that can fail while it
 * makes the edit, so that a plan gets all of its edits or none. Each reads the links between
 * operators when it is applied, so their order is free.
 */
public final class Edit {
  private final Runnable change;
  public final List<Note> notes;

  /** The first operator that gives another number of rows than in stock Hive, if there is one. */
  final @Nullable Operator<?> firstAffected;

  /** The copies of Hive's operators that it adds, whose numbers of rows mean nothing. */
  final Set<Operator<?>> copies;

  /** Whether the first affected operator then gets only rows that a stage of ours has tested. */
  private final boolean guards;

  private Edit(
      Runnable change,
      List<Note> notes,
      @Nullable Operator<?> firstAffected,
      Set<Operator<?>> copies,
      boolean guards) {
    this.change = change;
    this.notes = notes;
    this.firstAffected = firstAffected;
    this.copies = copies;
    this.guards = guards;
  }

  public static Edit of(Operator<?> firstAffected, Runnable change, Note... notes) {
    return new Edit(change, asList(notes), firstAffected, Collections.emptySet(), false);
  }

  /** Changes nothing, and mostly says why. */
  public static Edit saying(Operator<?> operator, Note.Topic topic, String text) {
    return new Edit(
        () -> {},
        singletonList(new Note(operator, topic, text)),
        null,
        Collections.emptySet(),
        false);
  }

  public Edit copying(Set<Operator<?>> copied) {
    return new Edit(change, notes, firstAffected, copied, guards);
  }

  /** For a stage that tests rows at least as fast as Hive's Top N Key operator would. */
  public Edit guarding() {
    return new Edit(change, notes, firstAffected, copies, true);
  }

  public boolean guards(Operator<?> operator) {
    return guards && operator.equals(firstAffected);
  }

  public boolean prunes(Operator<?> sink) {
    return notes.stream()
        .anyMatch(note -> note.topic == Note.Topic.PRUNED && note.operator.equals(sink));
  }

  public void apply() {
    change.run();
  }
}
