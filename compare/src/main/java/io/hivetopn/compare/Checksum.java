package io.hivetopn.compare;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.BinaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.tuple.Pair;

/**
 * Reduces an answer, on the server, to its number of rows and the sum of their hashes. A sum knows
 * no order, and unlike an XOR it counts each copy of a row.
 */
final class Checksum {
  private final List<Pair<String, String>> columns;

  /** Takes the names and types of the columns of {@link #withoutRows}. */
  Checksum(List<Pair<String, String>> columns) {
    this.columns = columns;
  }

  /** A query with the same columns, for which Hive starts no job. */
  static String withoutRows(String query) {
    return Subquery.select("*", query) + " LIMIT 0";
  }

  String exact(String query) {
    return of(query, Checksum::exactText);
  }

  /** Blind to what follows the order of the rows: the last digits of a sum, a collected array. */
  String loose(String query) {
    return of(query, Checksum::looseText);
  }

  /**
   * The hash takes one string: over several arguments it is linear, and misses a swap of values.
   */
  private String of(String query, BinaryOperator<String> text) {
    String row =
        columns.stream()
            .map(column -> text.apply(quoted(column.getKey()), column.getValue()))
            .map(value -> "coalesce(" + value + ", '\\002')")
            .collect(joining(", ", "concat_ws('\\001', ", ")"));
    // Of the columns of SELECT * over a join, only * reaches the second with the same name.
    boolean namesRepeat = columns.stream().map(Pair::getKey).distinct().count() < columns.size();
    return Subquery.select(
        "count(*), sum(murmur_hash(" + (namesRepeat ? "hash(*)" : row) + "))", query);
  }

  private static String exactText(String column, String type) {
    switch (type) {
      case "binary":
        return "hex(" + column + ")";
      case "array":
      case "map":
      case "struct":
      case "uniontype":
        // Hive cannot cast these to text, and hashes NULL like an empty one.
        return "if(" + column + " IS NULL, NULL, CAST(hash(" + column + ") AS string))";
      default:
        return "CAST(" + column + " AS string)";
    }
  }

  private static String looseText(String column, String type) {
    if (type.equals("double")) {
      return "printf('%.8e', " + column + ")";
    }
    return exactText(type.equals("array") ? "sort_array(" + column + ")" : column, type);
  }

  private static String quoted(String column) {
    return "`" + StringUtils.removeStart(column, Subquery.ALIAS + ".").replace("`", "``") + "`";
  }
}
