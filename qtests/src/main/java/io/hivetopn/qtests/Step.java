package io.hivetopn.qtests;

import java.util.List;

/** A statement of a {@code .q} file, with all that the file says about it. */
final class Step {
  final String sql;
  final Directives directives;

  /** The ways to run a query; none means as the session is set. */
  final List<Execution> executions;

  Step(String sql, Directives directives, List<Execution> executions) {
    this.sql = sql;
    this.directives = directives;
    this.executions = executions;
  }
}
