package io.hivetopn.qtests.skipping;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.qtests.SharedHive;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each folder in {@code false/} has a file whose statistics hide a row of the answer. Runs on every
 * version of Hive.
 */
@ExtendWith(SharedHive.class)
class FalseStatisticsTest {
  @TempDir File folder;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      value = {
        // Polars 1.44 leaves a page with a NaN out of its row group's bounds.
        "polars-nan        | c double        | c      | c LIMIT 1                 | -5.0",
        // It seems to merge the bounds of a wide decimal's pages as unsigned bytes.
        "polars-decimal    | c decimal(38,2) | c * 1e0 | c LIMIT 1                | -5.0",
        // It counts a dictionary column's NULLs once for each page.
        "polars-null-count | c string        | c      | c NULLS FIRST LIMIT 2     | null b",
        // Arrow 10 bounds only the first chunk of a dictionary column (arrow#15042).
        "arrow10-chunks    | s string        | s      | s DESC LIMIT 1            | z",
        // ORC's C++ library seems to compare text only up to a zero byte.
        "orc-zero-byte     | c string        | hex(c) | c DESC NULLS LAST LIMIT 1 | 61007A",
        // Footers rewritten as Trino does to imitate Hive: no id, and bounds cut to 64 bytes.
        "orc-no-writer-id  | url string      | substr(url, 31, 3) | url LIMIT 3      | 000 001 002"
      })
  void theyAreNotUsed(
      String name, String column, String shown, String order, String rows, Session session)
      throws IOException, URISyntaxException {
    FileUtils.copyDirectory(new File(getClass().getResource("false/" + name).toURI()), folder);
    session.run("SET hive.execution.engine=tez");
    session.run(
        String.format(
            "CREATE EXTERNAL TABLE t (%s) STORED AS %s LOCATION '%s'",
            column, name.startsWith("orc") ? "ORC" : "PARQUET", folder));
    String query = "SELECT " + shown + " FROM (SELECT * FROM t ORDER BY " + order + ") x";

    Result result = session.run(query);

    assertThat(session.run("EXPLAIN " + query).rows().toString()).contains("hive-topn skip");
    assertThat(result.rows().stream().map(row -> row.get(0)).collect(joining(" "))).isEqualTo(rows);
  }
}
