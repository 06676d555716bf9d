package io.hivetopn.plan.rewrite;

import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Operator;

/** Where in a vertex our stages stand, and so which of Hive's own bounds have no work left. */
public final class Coverage {
  /** The sinks that ours replace. */
  public final Set<Operator<?>> sinks = new HashSet<>();

  /**
   * The operators that get only rows which a stage of ours has tested, at least as fast as Hive
   * would.
   */
  public final Set<Operator<?>> guarded = new HashSet<>();
}
