package io.hivetopn.qtests.differential;

/** An expression, and the type of its values. */
final class Column {
  final String sql;
  final Type type;

  Column(String sql, Type type) {
    this.sql = sql;
    this.type = type;
  }
}
