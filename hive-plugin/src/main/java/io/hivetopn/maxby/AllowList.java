package io.hivetopn.maxby;

import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The {@link Uses} that give the same rows in batches as in row mode. Much of Hive's vector code
 * does not: {@code trunc} of a date is 1970-01-01, an {@code int} does not overflow, and NaN is not
 * the greatest number. So an entry needs a test that compares the modes.
 */
final class AllowList {
  private static final String COMPARE = "{=|<>|<|<=|>|>=}";
  private static final String INTEGER = "tinyint|smallint|int|bigint";
  private static final String COMPARABLE = INTEGER + "|boolean|string|varchar|date|timestamp";
  private static final String KEY = COMPARABLE + "|decimal|char";
  private static final String ANY = "{" + KEY + "|float|double|binary}";

  /** {@code AllowListTest} runs each of these in both modes. */
  static final Set<String> EXPRESSIONS =
      Stream.concat(
              expand(
                  "constant " + ANY,
                  "{isnull|isnotnull|struct|named_struct}(" + ANY + ")",
                  "named_struct(constant string)",
                  COMPARE + "(decimal, constant decimal)",
                  "between(constant boolean, decimal, constant decimal, constant decimal)",
                  "not(boolean)",
                  "{and|or}(boolean, boolean)",
                  "{+|-|*}(bigint, {|constant }bigint)",
                  "%(int, constant int)",
                  "%(bigint, constant bigint)",
                  "{tointeger({tinyint|smallint})|tolong({tinyint|smallint|int})}",
                  "{year|month}(date)",
                  "to_date(timestamp)"),
              Arrays.stream(COMPARABLE.split("\\|"))
                  .flatMap(
                      type ->
                          expand(
                                  COMPARE + "(T, {|constant }T)",
                                  "in(T, constant T)",
                                  "between(constant boolean, T, constant T, constant T)")
                              .map(use -> use.replace("T", type))))
          .collect(toSet());

  /** {@code vector_max_by.q} runs each of these in both modes. */
  static final Set<String> OTHERS =
      expand(
              "{ORC|PARQUET}",
              "{" + ANY + "|array|map|struct} in ORC",
              // Not a decimal, which can keep the file's scale, nor a char, which can keep its
              // padding.
              "{" + COMPARABLE + "|float|double|binary} in PARQUET",
              "{INT64{| INTEGER(64,true)}|INT32{| INTEGER(32,true)}} stored for a bigint",
              "{int|bigint|string|date} in a partition's name",
              "an inner map join by {int|bigint|string|date}",
              ANY + " from a map join",
              "GROUP BY {" + KEY + "}",
              "count({|constant int|" + ANY + "})",
              "sum({" + INTEGER + "|decimal})",
              "{min|max}({" + INTEGER + "|decimal|string|date|timestamp})")
          .collect(toSet());

  private AllowList() {}

  static boolean has(String use) {
    return EXPRESSIONS.contains(use) || OTHERS.contains(use);
  }

  /** As a shell does: {@code f({a|b})} stands for {@code f(a)} and {@code f(b)}. */
  private static Stream<String> expand(String... patterns) {
    return Arrays.stream(patterns)
        .flatMap(
            pattern -> {
              int open = pattern.lastIndexOf('{');
              int close = pattern.indexOf('}', open);
              return open < 0
                  ? Stream.of(pattern)
                  : Arrays.stream(pattern.substring(open + 1, close).split("\\|", -1))
                      .map(word -> pattern.substring(0, open) + word + pattern.substring(close + 1))
                      .flatMap(AllowList::expand);
            });
  }
}
