package io.hivetopn.qtests.differential;

import java.util.regex.Pattern;

/**
 * What a long run has to have seen pruned, each known by its SQL and by the jar's lines in its
 * plan.
 */
enum Shape {
  LEFT_JOIN("LEFT JOIN t_small j", Shape.BEFORE_A_JOIN),
  RIGHT_JOIN("j RIGHT JOIN", Shape.BEFORE_A_JOIN),
  FOREIGN_KEY(Relations.FOREIGN_KEY, "filter: keeps \\d+ distinct keys? by part [A-Z ]+(\n|$)"),
  ROLLUP("ROLLUP", "before a GROUP BY"),
  CUBE("CUBE", "before a GROUP BY"),
  GROUPING_SETS("GROUPING SETS", "before a GROUP BY"),
  BROKEN_TIES("GROUP BY", "one reducer takes"),
  ORDERED_BY_EXTREME("GROUP BY", "keeps the best rows of"),
  FIRST_PASS_BY_COUNT("GROUP BY", Shape.FIRST_PASS + "count"),
  FIRST_PASS_BY_SUM("GROUP BY", Shape.FIRST_PASS + "sum"),
  FIRST_PASS_BY_EXTREME("GROUP BY", Shape.FIRST_PASS + "(max|min)"),
  FIRST_PASS_UNDER_RANK(") ranked", Shape.FIRST_PASS),
  FIRST_PASS_WITH_DISTINCT("count(DISTINCT", Shape.FIRST_PASS),
  FIRST_PASS_BY_DISTINCT("GROUP BY", Shape.FIRST_PASS + "count\\(DISTINCT"),
  VECTORIZED_MAX_BY("max_by(", "runs on batches"),
  EXTREME_OF_A_TABLE("SELECT m", "before an aggregate"),
  WIDENED_KEY("SELECT CAST(", "skip: (partitions, )?files"),
  EQUAL_TO_EXTREME(") extremes", "filter: keeps"),
  FIRST_VALUE("SELECT DISTINCT", "keeps 1 row"),
  PIVOT(") pivoted", "keeps"),
  LIMIT_ABOVE_WINDOW(") windowed", "keeps \\d+ (rows? with|distinct key|rows? per)"),
  MAX_BY("max_by(", "keeps .* per "),
  GROUPED_BY_LATERAL_VIEW("LATERAL VIEW", ", before a LATERAL VIEW"),
  GROUPED_BY_JOIN_AND_VIEW("LATERAL VIEW", ", before a join"),
  FIRST_PASS_OVER_TEXT(Layout.TEXT.tableName(), Shape.FIRST_PASS),
  FED_THROUGH_JOIN("JOIN", "drops rows before a join"),
  FED_THROUGH_LATERAL_VIEW("LATERAL VIEW", "drops rows before a LATERAL VIEW"),
  FED_THROUGH_PROJECTION("SELECT", "before the other columns are computed");

  private static final String FIRST_PASS = "may be among the first \\d+ by ";
  private static final String BEFORE_A_JOIN = "filter: keeps \\d+ rows? with";

  private final String sql;
  private final Pattern line;

  Shape(String sql, String line) {
    this.sql = sql;
    this.line = Pattern.compile(line);
  }

  boolean isOf(Query query, String plan) {
    return query.sql.contains(sql) && line.matcher(plan).find();
  }
}
