package io.hivetopn.benchmarks.query;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * SQL in which {@link #TABLE} stands for the table.
 *
 * @param checkedColumns how many leading columns have only one right answer
 * @param setup statements that must have run before it, once
 * @param settings Hive's, for this query alone
 * @param check of a statement that writes, the query whose rows stand for its answer; or empty
 */
public record Query(
    String sql,
    int checkedColumns,
    List<String> setup,
    Map<String, String> settings,
    String check) {
  static final String TABLE = "{table}";
  static final String ROWS = "{rows}";

  private static final int ALL_COLUMNS = Integer.MAX_VALUE;

  /** Names the surviving rows and their ranks in one row, so that no time goes into fetching. */
  static final String DIGEST = "count(*), sum(r), sum(id), min(payload), max(payload)";

  public static Query of(String sql) {
    return new Query(sql, ALL_COLUMNS, List.of(), Map.of(), "");
  }

  /** The rows whose rank {@code r} meets the condition. No tie may decide between them. */
  static Query window(String function, String partition, String order, String condition) {
    return window(DIGEST, function, partition, order, condition);
  }

  static Query window(
      String digest, String function, String partition, String order, String condition) {
    return of(
        "SELECT %s FROM (SELECT *, %s() OVER (PARTITION BY %s ORDER BY %s) AS r FROM %s) x WHERE %s"
            .formatted(digest, function, partition, order, TABLE, condition));
  }

  static Query limit(String columns, String order, int limit) {
    return of("SELECT %s FROM %s ORDER BY %s LIMIT %s".formatted(columns, TABLE, order, limit));
  }

  /** Reads the columns and returns nothing. Hive tests a batch that has no nulls in one step. */
  static Query scan(Stream<String> columns) {
    return of(
        columns
            .map(column -> column + " IS NULL")
            .collect(joining(" AND ", "SELECT 1 FROM " + TABLE + " WHERE ", "")));
  }

  Query checking(int columns) {
    return new Query(sql, columns, setup, settings, check);
  }

  Query checkedBy(String query) {
    return new Query(sql, checkedColumns, setup, settings, query);
  }

  Query after(String statement) {
    return new Query(sql, checkedColumns, List.of(statement), settings, check);
  }

  Query with(String setting, String value) {
    return with(Map.of(setting, value));
  }

  Query with(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(settings);
    all.putAll(more);
    return new Query(sql, checkedColumns, setup, all, check);
  }

  Query withFunction(String name, String className) {
    return after("CREATE TEMPORARY FUNCTION %s AS '%s'".formatted(name, className));
  }

  String on(String table) {
    return sql.replace(TABLE, table);
  }
}
