package io.hivetopn.client;

import java.util.List;
import java.util.regex.Pattern;

/**
 * What can be told from the text of SQL. Hive's parser is no help here: it rejects {@code
 * ${variables}}, which only a session can fill in.
 */
public final class Sql {
  private static final Pattern QUOTED_OR_COMMENT =
      Pattern.compile(Script.QUOTED + "|--[^\\n]*+|/\\*.*?\\*/", Pattern.DOTALL);
  private static final Pattern PARENTHESES = Pattern.compile("\\([^()]*+\\)");
  private static final Pattern QUERY_START =
      Pattern.compile("(?i)[\\s(]*(SELECT|WITH|FROM|VALUES)\\b");
  private static final Pattern WRITE = Pattern.compile("(?i)\\bINSERT\\b");
  private static final Pattern ORDER_BY = Pattern.compile("(?i)\\bORDER\\s+BY\\b");

  private Sql() {}

  /**
   * A script's statements, without comments and closing semicolons.
   *
   * @throws IllegalArgumentException with the line and the remedy, if the script cannot be read
   */
  public static List<String> split(String script) {
    return Script.statements(script);
  }

  /** Whether the text only reads tables. A variable can still hide an {@code INSERT}. */
  public static boolean looksLikeQuery(String statement) {
    String code = code(statement);
    return QUERY_START.matcher(code).lookingAt() && !WRITE.matcher(code).find();
  }

  /** Whether a statement that gave this result only reads tables, and so may be run again. */
  public static boolean isQuery(String statement, Result result) {
    return looksLikeQuery(statement) && !result.columns().isEmpty();
  }

  /** Whether a query has an {@code ORDER BY} outside all parentheses. */
  public static boolean isOrdered(String query) {
    String code = code(query);
    while (PARENTHESES.matcher(code).find()) {
      code = PARENTHESES.matcher(code).replaceAll(" ");
    }
    return ORDER_BY.matcher(code).find();
  }

  private static String code(String statement) {
    return QUOTED_OR_COMMENT.matcher(statement).replaceAll(" ");
  }
}
