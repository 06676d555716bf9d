package io.hivetopn.qtests.differential;

import java.util.List;

/** The values of a stored column, as a formula of the row's id that both engines can compute. */
final class ColumnValues {
  private static final int PRIME = 1_000_003;

  private ColumnValues() {}

  /** SQL for the value's number, which is negative for a NULL. Rows of one number tie. */
  static String number(Choices choices, Layout layout) {
    int rows = layout.rows;
    int spread =
        layout.isClustered()
            ? choices.oneOf("spread", 12, 70, 900, 900, 7000, 7000)
            : choices.oneOf("spread", 4, 4, 12, 12, 70, 900, 100_003);
    int factor = 7919 + choices.below("factor", 500_000);
    String scattered = "(id * id * 31 + id * " + factor + ") % " + PRIME;
    String number =
        choices.oneOf(
            "order",
            scattered + " % " + spread,
            scattered + " % " + spread,
            "floor(id * " + spread + " / " + rows + ")",
            "floor((" + rows + " - id) * " + spread + " / " + rows + ")",
            // Runs of more than a batch, and more than a row group.
            "floor(id / 1300) * " + factor + " % " + spread,
            "floor(id / 90) * " + factor + " % " + spread);
    if (layout.isClustered() && choices.chance("clustered", 70)) {
      // A log, with some rows a little late, and a rare one far out of place.
      String time = choices.oneOf("time", "id", "id + " + scattered + " % 300", rows + " - id");
      String stray = choices.oneOf("stray", "false", scattered + " % 1999 = 0");
      number =
          String.format(
              "CASE WHEN %s THEN %s %% %d ELSE floor((%s) * %3$d / %d) END",
              stray, scattered, spread, time, rows + 300);
    }
    String isNull =
        choices.oneOf(
            "nulls",
            "",
            layout.isClustered() ? "" : scattered + " % 499 = 0",
            "id % 2111 = " + factor % 2111,
            scattered + " % 41 = 0",
            scattered + " % 5 < 2",
            "floor(id / 1100) % 3 = " + factor % 3,
            // Sparse: whole row groups have no value, and a stripe ends in them.
            "id % 2900 > 40",
            "id > 100");
    String numberOrNull =
        isNull.isEmpty() ? number : "CASE WHEN " + isNull + " THEN -1 ELSE " + number + " END";
    return "CAST(" + numberOrNull + " AS bigint)";
  }

  /** SQL for the value, given a column of the same name that holds its {@link #number}. */
  static String value(Choices choices, Column column, Engine engine) {
    Type type = column.type;
    List<String> extremes =
        type == Type.ODD_DOUBLE
            ? type.extremes
            : choices.some("extreme", choices.oneOf("extremes", 0, 2, 4), type.extremes);
    StringBuilder text = new StringBuilder("CASE");
    for (int i = 0; i < extremes.size(); i++) {
      text.append(String.format(" WHEN %s = %s THEN '%s'", column.sql, i, extremes.get(i)));
    }
    text.append(
        String.format(" WHEN %s >= 0 THEN %s END", column.sql, type.ordinaryText(column.sql)));
    return type.fromText(text.toString(), engine);
  }
}
