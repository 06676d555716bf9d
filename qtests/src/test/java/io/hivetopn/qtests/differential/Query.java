package io.hivetopn.qtests.differential;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A query in SQL that both engines read, and what ties leave open in its answer. */
final class Query {
  enum Role {
    /** A partition or order key. Rows that agree on all of them tie. */
    KEY,
    /** Belongs to a place in the sort order, whichever of the tied rows takes it. */
    PLACE,
    /** Belongs to the row, and so may be that of any of the tied rows. */
    PAYLOAD
  }

  /** A column of the answer. */
  static final class Output {
    final String name;
    final Type type;
    final Role role;

    Output(String name, Type type, Role role) {
      this.name = name;
      this.type = type;
      this.role = role;
    }
  }

  final String sql;

  /** The same columns, of all rows before any is cut off. */
  final String candidates;

  final List<Output> outputs;
  final boolean isOrdered;

  Query(String sql, String candidates, List<Output> outputs, boolean isOrdered) {
    this.sql = sql;
    this.candidates = candidates;
    this.outputs = outputs;
    this.isOrdered = isOrdered;
  }

  /** The outputs that ties do not affect. */
  List<Output> determined() {
    return outputs.stream().filter(output -> output.role != Role.PAYLOAD).collect(toList());
  }

  boolean hasGroupingSets() {
    return StringUtils.containsAny(sql, "ROLLUP", "CUBE", "GROUPING SETS");
  }

  boolean hasPayload() {
    return determined().size() < outputs.size();
  }

  static String names(List<Output> outputs) {
    return outputs.stream().map(output -> output.name).collect(joining(", "));
  }
}
