package io.hivetopn.client;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest {
  @Test
  void splitsOnlyAtSemicolonsOutsideQuotesAndComments() {
    assertThat(Sql.split("-- it's; a comment\n\nSELECT 'a;--b'; ;\nSELECT `c;d` -- e; \"f\nFROM t"))
        .containsExactly("SELECT 'a;--b'", "SELECT `c;d` \nFROM t");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select 1",
        "(SELECT 1) UNION (SELECT 2)",
        "WITH x AS (SELECT 1) SELECT * FROM x",
        "FROM t SELECT a",
        "/* INSERT */ SELECT 'insert', `insert`, inserted FROM ${table}"
      })
  void knowsAQuery(String sql) {
    assertThat(Sql.looksLikeQuery(sql)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "WITH x AS (SELECT '\\\\') INSERT INTO t SELECT * FROM x",
        "FROM t insert OVERWRITE TABLE u SELECT a SELECT b",
        "CREATE TABLE u AS SELECT 1",
        "EXPLAIN SELECT 1",
        "SHOW TABLES",
        "SET a=select"
      })
  void knowsWhatIsNoQuery(String sql) {
    assertThat(Sql.looksLikeQuery(sql)).isFalse();
  }

  @Test
  void onlyAnOutermostOrderByOrdersAQuery() {
    assertThat(Sql.isOrdered("SELECT f(a) FROM (SELECT ')' a) x order\n by a")).isTrue();
    assertThat(Sql.isOrdered("SELECT rank() OVER (ORDER BY f(a)), 'ORDER BY' FROM t")).isFalse();
    assertThat(Sql.isOrdered("SELECT * FROM (SELECT a FROM t ORDER BY a LIMIT 1) x")).isFalse();
  }
}
