package io.hivetopn.plan.rewrite;

import static java.util.Collections.singletonList;

import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;

/** An edit to one of the bounds that Hive has set. It says which, and why. */
abstract class HiveBoundEdit extends Edit {
  final Operator<?> operator;
  private final Note note;

  HiveBoundEdit(Operator<?> operator, Note.Topic topic, String bound, String reason) {
    this.operator = operator;
    note = new Note(operator, topic, bound + ": " + reason);
  }

  @Override
  final List<Note> notes() {
    return singletonList(note);
  }

  @Override
  final Operator<?> firstAffected() {
    return operator;
  }
}
