package io.hivetopn.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AllowListTest {
  private static final TemporaryTables NONE = new TemporaryTables(sql -> Optional.empty());

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 'INSERT INTO t', `insert` FROM t /* INSERT INTO t */",
        "with w as (select 1) from w select *",
        "(SELECT a FROM t) UNION ALL (SELECT b FROM u)",
        "EXPLAIN FORMATTED SELECT a FROM t",
        "SHOW CREATE TABLE t",
        "use d",
        "Set a=${b}",
        "SET system:user.name",
        "SET ROLE admin",
        "RESET",
        "ADD JAR /a.jar",
        "CREATE TEMPORARY FUNCTION f AS 'a.B'",
        "DROP TEMPORARY FUNCTION f",
        "CREATE TEMPORARY MACRO m(x int) x + 1"
      })
  void allowsWhatReadsOrChangesOnlyTheConnection(String sql) {
    assertThat(AllowList.allows(sql, NONE)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "iNsErT INTO t SELECT a FROM u",
        "/* SELECT */ INSERT INTO t VALUES (1)",
        "-- SET\nINSERT OVERWRITE TABLE t SELECT 1",
        "WITH w AS (SELECT 1) INSERT INTO t SELECT * FROM w",
        "FROM u SELECT a INSERT INTO t SELECT b",
        "INSERT OVERWRITE DIRECTORY 'TOK_TMP_FILE' SELECT a FROM u",
        "INSERT OVERWRITE LOCAL DIRECTORY '/a' SELECT a FROM u",
        "SELECT * FROM (FROM u INSERT INTO t SELECT a) x",
        "FROM u ${write} SELECT a",
        "SELECT '${hivevar:quote}' FROM u",
        "SELECT TRANSFORM (a) USING 'script' FROM u",
        "FROM u MAP a USING 'script'",
        "EXPLAIN ANALYZE SELECT a FROM u",
        "EXPLAIN FORMATTED ANALYZE SELECT a FROM u",
        "EXPLAIN FORMATTED INSERT INTO t SELECT a FROM u",
        "EXPLAIN FORMATTED DROP TABLE t",
        "CREATE TABLE t AS SELECT 1",
        "CREATE VIEW v AS SELECT 1",
        "CREATE FUNCTION f AS 'a.B'",
        "DROP FUNCTION f",
        "MERGE INTO t USING u ON t.a = u.a WHEN MATCHED THEN DELETE",
        "UPDATE t SET a = 1",
        "DELETE FROM t",
        "TRUNCATE TABLE t",
        "ANALYZE TABLE t COMPUTE STATISTICS",
        "MSCK REPAIR TABLE t",
        "LOAD DATA INPATH '/a' INTO TABLE t",
        "EXECUTE p USING 1",
        "dfs -rm /a",
        "RELOAD",
        "set\n system:user.name = x",
        "SET -- why\n system:user.name=x"
      })
  void refusesAllElse(String sql) {
    assertThat(AllowList.allows(sql, NONE)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT 1; DROP TABLE t", "!sh ls", "source other.sql"})
  void refusesWhatDoesNotParse(String sql) {
    assertThatThrownBy(() -> AllowList.allows(sql, NONE)).hasMessageContaining("parser rejects");
  }
}
