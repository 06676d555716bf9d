package io.hivetopn.compare;

import java.util.regex.Pattern;
import org.antlr.runtime.tree.Tree;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.conf.SystemVariables;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.ql.processors.HiveCommand;
import org.apache.hive.common.util.HiveStringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The statements that may reach the server: those that read, or change only the connection. {@link
 * TemporaryTables} adds the only writes.
 */
final class AllowList {
  /** A system property belongs to the server's JVM, and so to all of its users. */
  private static final Pattern SETS_SYSTEM_PROPERTY =
      Pattern.compile("(?is)SET\\s+" + SystemVariables.SYSTEM_PREFIX + ".*=.*");

  private AllowList() {}

  static boolean allows(String sql, TemporaryTables temporaryTables) {
    HiveCommand command = command(sql);
    if (command != null) {
      return command == HiveCommand.ADD
          || command == HiveCommand.RESET
          || (command == HiveCommand.SET
              && !SETS_SYSTEM_PROPERTY.matcher(HiveStringUtils.removeComments(sql)).matches());
    }
    // The server would fill in a variable after this check, with any text.
    if (SystemVariables.containsVar(sql)) {
      return false;
    }
    Syntax syntax = Syntax.of(sql);
    return changesOnlyTheConnection(syntax.root())
        || onlyReads(syntax)
        || temporaryTables.areAllThatChanges(syntax);
  }

  /** What the server takes for one of its own commands, which never reach the parser. */
  static @Nullable HiveCommand command(String sql) {
    return HiveCommand.find(HiveStringUtils.removeComments(sql).split("\\s+", -1));
  }

  static boolean changesOnlyTheConnection(Tree statement) {
    switch (statement.getType()) {
      case HiveParser.TOK_SWITCHDATABASE:
      case HiveParser.TOK_SET_ROLE:
      case HiveParser.TOK_CREATEMACRO:
      case HiveParser.TOK_DROPMACRO:
        return true;
      case HiveParser.TOK_CREATEFUNCTION:
      case HiveParser.TOK_DROPFUNCTION:
        return Syntax.child(statement, HiveParser.TOK_TEMPORARY).isPresent();
      default:
        return false;
    }
  }

  private static boolean onlyReads(Syntax syntax) {
    Tree statement = syntax.root();
    switch (statement.getType()) {
      case HiveParser.TOK_SHOW_CREATETABLE:
        return true;
      case HiveParser.TOK_QUERY:
        return returnsAllItsRows(syntax);
      case HiveParser.TOK_EXPLAIN:
        // No other option, as ANALYZE runs the query. No write either: to compile one, Hive makes
        // a staging folder inside the table.
        return statement.getChildCount() == 2
            && statement.getChild(1).getType() == HiveParser.KW_FORMATTED
            && statement.getChild(0).getType() == HiveParser.TOK_QUERY
            && returnsAllItsRows(syntax);
      default:
        return false;
    }
  }

  /** To the parser every SELECT is an INSERT, and a plain one goes to a temporary file. */
  private static boolean returnsAllItsRows(Syntax syntax) {
    return syntax.all(HiveParser.TOK_INSERT).stream().noneMatch(AllowList::writes)
        && syntax.all(HiveParser.TOK_TRANSFORM).isEmpty();
  }

  static boolean writes(Tree insert) {
    return !StringUtils.equalsIgnoreCase(
        insert.getChild(0).toStringTree(), "(TOK_DESTINATION (TOK_DIR TOK_TMP_FILE))");
  }
}
