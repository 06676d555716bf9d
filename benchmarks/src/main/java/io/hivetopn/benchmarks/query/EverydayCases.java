package io.hivetopn.benchmarks.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivetopn.benchmarks.data.Table;
import io.hivetopn.client.Mode;
import io.hivetopn.client.Session;
import io.hivetopn.client.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * The jobs of {@code everyday.sql}, on a twentieth of the rows. None may be slower with the jar.
 */
final class EverydayCases {
  private static final Input INPUT =
      Input.of(Table.EVENTS).dividedBy(20).with(Input.Access.EVERYDAY);
  private static final Pattern NAME = Pattern.compile("-- (\\w+)\n");
  private static final Pattern SETTING = Pattern.compile("-- with (\\S+)=(\\S+)");
  private static final Pattern CHECKING = Pattern.compile("-- checking (\\d+)");

  /** The last that the script makes. */
  private static final String LAST_TABLE = "latest";

  private static final String WRITTEN =
      "SELECT region, count(*), sum(lsn), sum(balance) FROM dim GROUP BY region ORDER BY region";

  private static final String MERGED =
      "SELECT count(*), sum(id), sum(lsn), sum(balance), max(email) FROM dim_acid";

  private EverydayCases() {}

  static List<Case> all() {
    List<Case> cases = new ArrayList<>();
    for (String text : script("everyday.sql").split("\n\n", -1)) {
      Matcher name = NAME.matcher(text);
      if (name.lookingAt()) {
        String title = name.group(1).replace('_', '-');
        Query query = query(text);
        boolean merges = query.sql().startsWith("merge");
        cases.add(
            Case.onHive(
                "everyday/" + title,
                title,
                merges ? INPUT.with(Input.Access.EVERYDAY_MERGE) : INPUT,
                merges ? query.checkedBy(MERGED) : query,
                Cases.NEVER_SLOWER));
      }
    }
    return cases;
  }

  private static Query query(String text) {
    Query query = Query.of(Sql.split(text).get(0));
    Matcher setting = SETTING.matcher(text);
    Matcher checking = CHECKING.matcher(text);
    query = setting.find() ? query.with(setting.group(1), setting.group(2)) : query;
    query = checking.find() ? query.checking(Integer.parseInt(checking.group(1))) : query;
    // The embedded metastore fails to store the column statistics of several partitions at once.
    return Sql.looksLikeQuery(query.sql())
        ? query
        : query.with("hive.stats.column.autogather", "false").checkedBy(WRITTEN);
  }

  static void useTables(Session session, String prefix, UnaryOperator<String> filledIn) {
    Databases.use(session, prefix, filledIn.apply(script("everyday-tables.sql")), LAST_TABLE);
  }

  /** Every other id is there, so that a merge updates, deletes and inserts. */
  static void resetMergeTarget(Session session) {
    session.run("DROP TABLE IF EXISTS dim_acid");
    session.run(
        "CREATE TABLE dim_acid STORED AS ORC TBLPROPERTIES ('transactional' = 'true') AS"
            + " SELECT id, updated_at, lsn, name, email, balance FROM base WHERE id % 2 = 0",
        Mode.STOCK);
  }

  private static String script(String name) {
    try {
      return IOUtils.toString(EverydayCases.class.getResource(name), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
