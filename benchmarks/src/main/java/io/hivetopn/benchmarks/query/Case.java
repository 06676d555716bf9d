package io.hivetopn.benchmarks.query;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One question, and how each contender is asked it.
 *
 * @param name its group, a slash, and its name within the group
 * @param duckDb null where the question is about Hive's plan, which then has no floor either
 */
public record Case(
    String name,
    String title,
    Input input,
    Query stock,
    Query jar,
    @Nullable Query duckDb,
    @Nullable Target target) {

  /** A case in which all run the same SQL. */
  static Case of(String name, String title, Input input, Query query, @Nullable Target target) {
    return new Case(name, title, input, query, query, query, target);
  }

  /** A case for stock Hive and the jar alone. */
  static Case onHive(String name, String title, Input input, Query query, @Nullable Target target) {
    return new Case(name, title, input, query, query, null, target);
  }

  boolean isFor(Contender contender) {
    return duckDb != null || contender == Contender.STOCK || contender == Contender.JAR;
  }

  public Query query(Contender contender) {
    return switch (contender) {
      case STOCK -> stock;
      case JAR -> jar;
      case DUCKDB -> requireNonNull(duckDb);
      case FLOOR -> Query.scan(columnsRead().stream()).with(stock.settings());
    };
  }

  /** Those that the SQL names: the queries select {@code *} only in a subquery. */
  private List<String> columnsRead() {
    return input.table().columnNames().stream()
        .filter(column -> Pattern.compile("\\b" + column + "\\b").matcher(stock.sql()).find())
        .toList();
  }
}
