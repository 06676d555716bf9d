package io.hivetopn.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TemporaryTablesTest {
  private static final String ORC =
      "\nOUTPUTFORMAT \n  'org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat'";
  private static final String SCRATCH = "\nLOCATION\n  'hdfs://a/tmp/hive/ann/1/_tmp_space.db/2'";

  private final Map<String, String> answers = new HashMap<>();

  @BeforeEach
  void defineTables() {
    define("ours", "CREATE TEMPORARY TABLE `ours`(a int)" + ORC + SCRATCH);
    define("kept", "CREATE TABLE `kept`(a int)" + ORC + SCRATCH);
    define("other.ours", "CREATE TABLE `ours`(a int)" + ORC + "\nLOCATION\n  '/other.db/ours'");
    define("placed", "CREATE TEMPORARY TABLE `placed`(a int)" + ORC + "\nLOCATION\n  '/data'");
    define("handled", "CREATE TEMPORARY TABLE `handled`(a int)\nSTORED BY 'a.B'" + SCRATCH);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TEMPORARY TABLE t AS SELECT a FROM kept",
        "create temporary table if not exists ours (a int comment 'b', c array<int>) comment 'd'",
        "CREATE TEMPORARY TABLE t (a int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','",
        "CREATE TEMPORARY TABLE t STORED AS orc TBLPROPERTIES ('orc.compress'='ZLIB') AS SELECT 1",
        "CREATE TEMPORARY TABLE t LIKE kept",
        "INSERT INTO ours (a) VALUES (1)",
        "WITH w AS (SELECT 1) INSERT OVERWRITE TABLE ours PARTITION (p=1) SELECT * FROM w, kept",
        "FROM kept INSERT INTO ours SELECT a INSERT OVERWRITE TABLE ours SELECT a",
        "TRUNCATE TABLE ours",
        "DROP TABLE IF EXISTS ours"
      })
  void allowsWhatChangesOnlyThem(String sql) {
    assertThat(allows(sql)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO kept SELECT a FROM ours",
        "INSERT INTO other.ours SELECT 1",
        "INSERT INTO placed SELECT 1",
        "INSERT INTO handled SELECT 1",
        "INSERT INTO missing SELECT 1",
        "FROM ours INSERT INTO ours SELECT a INSERT INTO kept SELECT a",
        "FROM ours INSERT INTO ours SELECT a INSERT OVERWRITE DIRECTORY '/a' SELECT a",
        "INSERT INTO ours SELECT * FROM (FROM ours INSERT INTO kept SELECT a) x",
        "INSERT INTO ours SELECT TRANSFORM (a) USING 'script' FROM kept",
        "INSERT INTO ours SELECT '${a}'",
        "CREATE TEMPORARY TABLE t AS SELECT TRANSFORM (a) USING 'script' FROM kept",
        "CREATE TABLE t LIKE ours",
        "ALTER TABLE ours SET LOCATION '/data'",
        "ALTER TABLE ours ADD PARTITION (p=1) LOCATION '/data'",
        "LOAD DATA INPATH '/data' INTO TABLE ours",
        "TRUNCATE TABLE kept",
        "DROP TABLE placed",
        "DROP TABLE IF EXISTS missing"
      })
  void refusesAnyOtherWrite(String sql) {
    assertThat(allows(sql)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "TABLE t (a int) LOCATION '/data'",
        "TABLE t LIKE kept LOCATION '/data'",
        "EXTERNAL TABLE t (a int)",
        "TABLE t (a int) STORED BY 'a.B'",
        "TABLE t (a int) STORED AS JSONFILE",
        "TABLE t (a int) STORED AS INPUTFORMAT 'a.B' OUTPUTFORMAT 'a.C'",
        "TABLE t (a int) TBLPROPERTIES ('orc.compress'='ZLIB', 'storage_handler'='a.B')",
        "TABLE t (a int NOT NULL)",
        "TABLE t (a int, FOREIGN KEY (a) REFERENCES kept (a) DISABLE)",
        "TABLE t LIKE handled",
        "TABLE t AS SELECT * FROM (FROM ours INSERT INTO kept SELECT a) x",
        "TABLE IF NOT EXISTS kept (a int)"
      })
  void createsNoneThatMightReachOtherData(String rest) {
    assertThatThrownBy(() -> allows("CREATE TEMPORARY " + rest))
        .hasMessageContaining("was not created");
  }

  @Test
  void createsNoneWhereAStorageHandlerIsTheDefault() {
    answers.put("SET hive.default.storage.handler.class", "hive.default.storage.handler.class=a.B");
    assertThatThrownBy(() -> allows("CREATE TEMPORARY TABLE t (a int)"))
        .hasMessageContaining("was not created");
  }

  private void define(String table, String definition) {
    answers.put("SHOW CREATE TABLE " + table, definition);
  }

  private boolean allows(String sql) {
    TemporaryTables tables =
        new TemporaryTables(question -> Optional.ofNullable(answers.get(question)));
    assertThat(AllowList.allows("CREATE TEMPORARY TABLE ours (a int)", tables)).isTrue();
    return AllowList.allows(sql, tables);
  }
}
