package io.hivetopn.plan.rewrite;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Operator;

/**
 * One change to a plan. All that can fail is done in its constructor, so that a plan gets all of
 * its edits or none. Each reads the links between operators when it is applied, so their order is
 * free.
 */
public abstract class Edit {
  Edit() {}

  abstract void apply();

  /** What the user is told. */
  abstract List<Note> notes();

  /** The first operator that gives another number of rows than it would in stock Hive. */
  abstract Operator<?> firstAffected();

  /** The copies of Hive's operators that it adds, whose numbers of rows mean nothing. */
  Set<Operator<?>> copies() {
    return Collections.emptySet();
  }
}
