package io.hivetopn.compare;

import static java.util.Arrays.asList;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/**
 * The only writes that may reach the server: those to a temporary table whose files lie in the
 * connection's scratch folder, and go with it.
 *
 * <p>The server is asked before each write what the name stands for. The script cannot tell: after
 * a {@code USE}, or a {@code CREATE} that failed, the same name may be a table of the user's.
 */
final class TemporaryTables {
  /** Neither {@code LOCATION} nor {@code STORED BY}, which could reach somebody's data. */
  private static final List<Integer> SAFE_CLAUSES =
      asList(
          HiveParser.TOK_TABNAME,
          HiveParser.KW_TEMPORARY,
          HiveParser.TOK_IFNOTEXISTS,
          HiveParser.TOK_TABLECOMMENT,
          HiveParser.TOK_TABLEPARTCOLS,
          HiveParser.TOK_ALTERTABLE_BUCKETS,
          HiveParser.TOK_TABLEROWFORMAT);

  private static final Pattern SAFE_FORMAT = Pattern.compile("(?i)ORC|PARQUET|TEXTFILE");
  private static final Pattern SAFE_PROPERTY =
      Pattern.compile(
          "['\"](orc\\.compress|parquet\\.compression|serialization\\.null\\.format)['\"]");

  /** The same formats in {@code SHOW CREATE TABLE}. */
  private static final Pattern WRITES_PLAIN_FILES =
      Pattern.compile(
          "\nOUTPUTFORMAT\\s+'org\\.apache\\.hadoop\\.hive\\.ql\\.io\\.(orc\\.Orc|parquet\\.MapredParquet|HiveIgnoreKeyText)OutputFormat'");

  private static final Pattern LIES_IN_SCRATCH =
      Pattern.compile("(?s)CREATE TEMPORARY TABLE .*\nLOCATION\\s+'[^']*/_tmp_space\\.db/");

  private final Function<String, Optional<String>> server;

  /** Until then no question is asked, as each that is denied would stand in an audit log. */
  private boolean scriptHasOne;

  /** Takes what gives the server's answer to a statement that only reads, or none if it fails. */
  TemporaryTables(Function<String, Optional<String>> server) {
    this.server = server;
  }

  /**
   * Whether the statement creates, fills, empties or drops such tables, and does nothing else.
   *
   * @throws NotComparedException if it creates a temporary table of another kind
   */
  boolean areAllThatChanges(Syntax statement) {
    if (!statement.all(HiveParser.TOK_TRANSFORM).isEmpty()) {
      return false;
    }
    Tree root = statement.root();
    switch (root.getType()) {
      case HiveParser.TOK_CREATETABLE:
        if (!Syntax.child(root, HiveParser.KW_TEMPORARY).isPresent()) {
          return false;
        }
        checkCreation(statement);
        scriptHasOne = true;
        return true;
      case HiveParser.TOK_DROPTABLE:
      case HiveParser.TOK_TRUNCATETABLE:
        return namesOne(statement, root);
      case HiveParser.TOK_QUERY:
        List<Tree> writes = statement.all(HiveParser.TOK_INSERT);
        writes.removeIf(insert -> !AllowList.writes(insert));
        return !writes.isEmpty()
            && writes.stream().allMatch(insert -> namesOne(statement, insert.getChild(0)));
      default:
        return false;
    }
  }

  /** For a run that only explains: a {@code CREATE TABLE AS} gets its columns, and no row. */
  static String withoutRows(Syntax statement) {
    String sql = statement.sql();
    return Syntax.child(statement.root(), HiveParser.TOK_QUERY)
        .map(statement::start)
        .map(query -> sql.substring(0, query) + Checksum.withoutRows(sql.substring(query)))
        .orElse(sql);
  }

  private void checkCreation(Syntax statement) {
    Tree create = statement.root();
    if (!Syntax.children(create).stream().allMatch(clause -> isSafe(statement, clause))
        || server.apply("SET hive.default.storage.handler.class").orElse("").matches(".*=.+")) {
      throw new NotComparedException(
          "this temporary table was not created, as it might reach other data. Make it plain ORC,"
              + " Parquet or text, with no LOCATION, constraint or TBLPROPERTIES but its compression.");
    }
    // With IF NOT EXISTS, Hive would even succeed and create nothing.
    if (definition(statement, create.getChild(0)).filter(found -> !isOurs(found)).isPresent()) {
      throw new NotComparedException(
          "this temporary table was not created, as a permanent one has its name. Rename it.");
    }
  }

  private boolean isSafe(Syntax statement, Tree clause) {
    switch (clause.getType()) {
      case HiveParser.TOK_QUERY:
        return statement.all(HiveParser.TOK_INSERT).stream().noneMatch(AllowList::writes);
      case HiveParser.TOK_LIKETABLE:
        return clause.getChildCount() == 0
            || definition(statement, clause.getChild(0))
                .filter(model -> WRITES_PLAIN_FILES.matcher(model).find())
                .isPresent();
      case HiveParser.TOK_TABCOLLIST:
        return Syntax.children(clause).stream().allMatch(TemporaryTables::isPlainColumn);
      case HiveParser.TOK_FILEFORMAT_GENERIC:
        return SAFE_FORMAT.matcher(clause.getChild(0).getText()).matches();
      case HiveParser.TOK_TABLEPROPERTIES:
        return statement.all(HiveParser.TOK_TABLEPROPERTY).stream()
            .allMatch(property -> SAFE_PROPERTY.matcher(property.getChild(0).getText()).matches());
      default:
        return SAFE_CLAUSES.contains(clause.getType());
    }
  }

  /** A name, a type and perhaps a comment. Constraints are kept in the metastore. */
  private static boolean isPlainColumn(Tree column) {
    return column.getType() == HiveParser.TOK_TABCOL
        && Syntax.children(column).stream()
            .skip(2)
            .allMatch(part -> part.getType() == HiveParser.StringLiteral);
  }

  private boolean namesOne(Syntax statement, Tree target) {
    List<Tree> names = Syntax.under(target, HiveParser.TOK_TABNAME);
    return scriptHasOne
        && names.size() == 1
        && definition(statement, names.get(0)).filter(TemporaryTables::isOurs).isPresent();
  }

  private static boolean isOurs(String definition) {
    return LIES_IN_SCRATCH.matcher(definition).lookingAt()
        && WRITES_PLAIN_FILES.matcher(definition).find();
  }

  private Optional<String> definition(Syntax statement, Tree name) {
    return server.apply("SHOW CREATE TABLE " + statement.text(name));
  }
}
