package io.hivetopn.qtests.differential;

import com.google.common.collect.ImmutableList;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import org.apache.commons.lang3.StringUtils;

/** A type of column: how both engines make its values, and how their texts are compared. */
enum Type {
  TINYINT("tinyint", "# % 120 - 5", "-128", "127"),
  SMALLINT("smallint", "# % 30000 - 5", "-32768", "32767"),
  INT("int", "# - 5", "-2147483648", "2147483647"),
  BIGINT(
      "bigint",
      "(# - 5) * 4294967297",
      "-9223372036854775808",
      "9223372036854775807",
      "9223372036854775806"),
  FLOAT("float", "concat(# - 5, '.1')", "-Infinity", "3.4028235E38", "1.4E-45", "0.0"),
  DOUBLE(
      "double",
      "concat(# - 5, '.1')",
      "Infinity",
      "-Infinity",
      "-1.7976931348623157E308",
      "4.9E-324",
      "0.0"),
  /** Doubles on which Hive's equality and its sort order disagree. */
  ODD_DOUBLE("double", "#", "0.0", "-0.0", "NaN"),
  /** Narrow enough for Hive to hold in a long. */
  DECIMAL("decimal(9,2)", "concat(# - 5, '.05')", "-9999999.99", "9999999.99", "0", "100", "-0.01"),
  WIDE_DECIMAL(
      "decimal(38,10)",
      "concat('1234567890123456789012.', lpad(CAST(# AS string), 10, '0'))",
      "-9999999999999999999999999999.9999999999",
      "9999999999999999999999999999.9999999999",
      "0",
      "-0.0000000001",
      "1000"),
  BOOLEAN("boolean", "# % 2 = 0", "true"),
  STRING("string", "concat(#, 'x')", "", " ", "1", "é", "ｚ", "😀"),
  PREFIXED_STRING(
      "string",
      "concat('https://example.org/a/long/path/', lpad(CAST(# AS string), 6, '0'))",
      "https://",
      "https://example.org/a/long/path/",
      "https://example.org/a/long/path/é"),
  VARCHAR("varchar(12)", "concat('abcdef', #)", "", "abcdefgh", "abcdefghi", "ÿ"),
  CHAR("char(6)", "#", "", "1 1", " 1", "é"),
  BINARY("binary", "lpad(CAST(# AS string), 6, '0')", "00", "01", "0001", "80", "ff", "ff00"),
  DATE("date", "concat(1965 + # % 8000, '-02-28')", "1583-01-01", "9999-12-31", "1970-01-01"),
  TIMESTAMP(
      "timestamp",
      "concat('2024-02-29 12:00:0', # % 3, '.', lpad(CAST(# AS string), 9, '0'))",
      "1700-01-01 00:00:00",
      "1960-06-01 00:00:00.5",
      "1970-01-01 00:00:00",
      "2262-01-01 23:59:59.999999999");

  final String name;
  final ImmutableList<String> extremes;

  /** SQL for an ordinary value, in which # stands for a number from 0 up. */
  private final String formula;

  Type(String name, String formula, String... extremes) {
    this.name = name;
    this.formula = formula;
    this.extremes = ImmutableList.copyOf(extremes);
  }

  String ordinaryText(String number) {
    return "CAST(" + formula.replace("#", number) + " AS string)";
  }

  String fromText(String text, Engine engine) {
    if (this == BINARY) {
      // Hexadecimal text sorts as its bytes do, and is how a session returns them.
      return engine == Engine.HIVE ? "unhex(" + text + ")" : text;
    }
    if (this == BOOLEAN) {
      return "(" + text + ") IN ('true', 'TRUE')";
    }
    boolean needsNanos = this == TIMESTAMP && engine == Engine.DUCKDB;
    return "CAST(" + text + " AS " + (needsNanos ? "timestamp_ns" : name) + ")";
  }

  /** One spelling for the texts that the two engines give to equal values. */
  String canonical(String text) {
    switch (this) {
      case FLOAT:
        return String.valueOf(Float.parseFloat(javaSpelling(text)));
      case DOUBLE:
      case ODD_DOUBLE:
        // Adding 0 turns -0.0 into 0.0: either may stand for a group that has both.
        return String.valueOf(Double.parseDouble(javaSpelling(text)) + 0.0);
      case DECIMAL:
      case WIDE_DECIMAL:
        return new BigDecimal(text).stripTrailingZeros().toPlainString();
      case CHAR:
        return StringUtils.stripEnd(text, " ");
      case TIMESTAMP:
        return LocalDateTime.parse(text.replace(' ', 'T')).toString();
      default:
        return text;
    }
  }

  private static String javaSpelling(String number) {
    return number.replace("inf", "Infinity").replace("nan", "NaN");
  }
}
