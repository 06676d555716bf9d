package io.hivetopn.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The text that is made of a user's statement. CompareCheck has what a server makes of it. */
class RewritingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "insert overwrite table t partition (p='😀') if not exists select /*+ mapjoin(u) */ `a b` from u | select /*+ mapjoin(u) */ `a b` from u",
        "WITH w AS (SELECT 1) INSERT INTO t (a) SELECT * FROM w | WITH w AS (SELECT 1) SELECT * FROM w",
        "INSERT INTO t SELECT a FROM u UNION SELECT b FROM v LIMIT 1 | SELECT a FROM u UNION SELECT b FROM v LIMIT 1",
        "INSERT OVERWRITE DIRECTORY '/a' STORED AS ORC (SELECT a FROM u) | (SELECT a FROM u)",
        "CREATE TABLE t STORED AS ORC AS WITH w AS (SELECT 1) SELECT * FROM w | WITH w AS (SELECT 1) SELECT * FROM w",
        "CREATE TEMPORARY TABLE t AS (SELECT a FROM u) UNION (SELECT 1) | (SELECT a FROM u) UNION (SELECT 1)",
        "MERGE INTO t USING (SELECT a FROM u) s ON t.a = s.a WHEN MATCHED THEN DELETE | SELECT * FROM (SELECT a FROM u) s",
        "MERGE INTO t USING d.v AS s ON t.a = s.a WHEN MATCHED THEN DELETE | SELECT * FROM d.v AS s"
      })
  void findsTheQueryInsideAWrite(String statement, String query) {
    assertThat(inner(statement)).containsExactly(query);
  }

  @Test
  void takesAMultiInsertApart() {
    assertThat(inner("FROM u INSERT INTO t SELECT a WHERE r = 1 INSERT INTO v SELECT b SELECT c"))
        .containsExactly("FROM u SELECT a WHERE r = 1", "FROM u SELECT b", "FROM u SELECT c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"INSERT INTO t VALUES (1)", "CREATE TABLE t (a int)", "EXPLAIN SELECT a FROM u"})
  void findsNoQueryElsewhere(String statement) {
    assertThat(inner(statement)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT a FROM t ORDER BY b DESC NULLS LAST LIMIT 2 | SELECT a FROM t ORDER BY b DESC NULLS LAST, # LIMIT 2",
        "SELECT a FROM t LIMIT 2 | SELECT a FROM t ORDER BY # LIMIT 2",
        "SELECT ROW_NUMBER() OVER (PARTITION BY a) FROM t | SELECT ROW_NUMBER() OVER (PARTITION BY a ORDER BY #) FROM t",
        "SELECT row_number() OVER () FROM t | SELECT row_number() OVER (ORDER BY #) FROM t",
        "SELECT sum(a) OVER (ORDER BY b ROWS 1 PRECEDING) FROM t | SELECT sum(a) OVER (ORDER BY b, # ROWS 1 PRECEDING) FROM t",
        "SELECT lag(a) OVER w FROM t WINDOW w AS (ORDER BY b) | SELECT lag(a) OVER w FROM t WINDOW w AS (ORDER BY b, #)"
      })
  void breaksTies(String query, String untied) {
    assertThat(TieBreak.otherWay(query))
        .isEqualTo(untied.replace("#", "hash(*) DESC, murmur_hash(*) DESC"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT rank() OVER (ORDER BY b), sum(a) OVER (ORDER BY b) FROM t ORDER BY a",
        "SELECT lag(a) OVER w, dense_rank() OVER w FROM t WINDOW w AS (ORDER BY b)"
      })
  void leavesTiesThatHaveAMeaning(String query) {
    assertThat(TieBreak.oneWay(query)).isEqualTo(query);
  }

  @Test
  void overAJoinBreaksTiesByWhatIsSelected() {
    assertThat(TieBreak.oneWay("SELECT t.*, (u.a + 1) b, 1 + lag(u.c) OVER (ORDER BY d) FROM t, u"))
        .contains("ORDER BY d, hash(t.*, (u.a + 1), u.c) ASC");
  }

  @Test
  void inlinesViewsButNotTablesOrNamedQueries() {
    Map<String, String> definitions = new HashMap<>();
    definitions.put("d.outer_view", "CREATE VIEW `outer_view` AS SELECT * FROM `v`");
    definitions.put("`v`", "CREATE VIEW `v` AS SELECT 1");
    definitions.put("t", "CREATE TABLE `t`(");
    definitions.put("W", "CREATE VIEW `w` AS SELECT 2");
    assertThat(
            new Views(definitions::get)
                .inline("WITH w AS (SELECT 3) FROM d.outer_view o, t, W SELECT *"))
        .isEqualToIgnoringNewLines(
            "WITH w AS (SELECT 3) FROM (SELECT * FROM (SELECT 1) `v`) o, t, W SELECT *");
  }

  @Test
  void makesASubquery() {
    assertThat(Subquery.select("1", "WITH w AS (SELECT 1) (SELECT t.a, u.A, 1 a FROM t, u)"))
        .isEqualToIgnoringNewLines(
            "WITH w AS (SELECT 1) SELECT 1 FROM"
                + " (SELECT t.a, u.A AS topn_column_1, 1 topn_column_2 FROM t, u) topn_answer");
  }

  @Test
  void stopsTheClock() {
    assertThat(FixedClock.in("SELECT CURRENT_TIMESTAMP, f(current_timestamp()) x", () -> "noon"))
        .isEqualTo("SELECT CAST('noon' AS timestamp), f(CAST('noon' AS timestamp)) x");
    assertThat(
            FixedClock.in("SELECT UNIX_TIMESTAMP(), unix_timestamp(a), current_date", () -> "noon"))
        .isEqualTo(
            "SELECT unix_timestamp(#), unix_timestamp(a), CAST(# AS date)"
                .replace("#", "CAST('noon' AS timestamp)"));
  }

  private static List<String> inner(String statement) {
    return InnerQueries.of(Syntax.of(statement));
  }
}
