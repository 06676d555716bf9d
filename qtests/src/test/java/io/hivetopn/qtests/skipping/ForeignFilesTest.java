package io.hivetopn.qtests.skipping;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.qtests.SharedHive;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.TimeZone;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that Hive did not write. {@code write-files.py} makes those of pyarrow. */
@ExtendWith(SharedHive.class)
class ForeignFilesTest {
  private static final int ROWS = 6000;
  private static final String COLUMNS =
      "id int, score bigint, ts timestamp, amount decimal(9,2), note string, flag boolean";
  private static final Comparator<Integer> LATEST = Comparator.reverseOrder();

  @TempDir Path folder;
  private Session session;
  private int columnsRead;

  @BeforeEach
  void connect(Session newSession) {
    session = newSession;
  }

  @ParameterizedTest
  @CsvSource({
    "unaligned.parquet, 6",
    "v2-pages.parquet, 6",
    "no-page-index.parquet, 6",
    "uncompressed.orc, 6",
    // One stripe, in which no row group is skipped if a column with NULLs is read.
    "zlib.orc, 4"
  })
  void ofPyarrow(String name, int columns) throws IOException {
    FileUtils.copyURLToFile(getClass().getResource(name), folder.resolve(name).toFile());
    columnsRead = columns;
    declare(COLUMNS, FilenameUtils.getExtension(name));

    assertSkipsTo("ORDER BY ts DESC LIMIT 3", any -> true, LATEST, 3);
    assertSkipsTo(
        "WHERE flag AND id < 5000 ORDER BY amount DESC LIMIT 300",
        id -> id % 3 == 0 && id < 5000,
        LATEST,
        300);
    assertSkipsTo(
        "ORDER BY score LIMIT 2", any -> true, Comparator.comparing(ForeignFilesTest::score), 2);
  }

  @ParameterizedTest(name = "vectorized: {0}")
  @ValueSource(booleans = {true, false})
  void aFileWithoutStatisticsOrWithoutBytesIsReadAndOthersAreStillSkipped(boolean vectorized)
      throws IOException {
    for (String name : asList("no-statistics.parquet", "unaligned.parquet")) {
      FileUtils.copyURLToFile(getClass().getResource(name), folder.resolve(name).toFile());
    }
    session.run("SET hive.vectorized.execution.enabled=" + vectorized);
    Files.createFile(folder.resolve("empty.parquet"));
    declare(COLUMNS, "parquet");

    Result result = session.run("SELECT id FROM t ORDER BY id DESC LIMIT 3");

    assertThat(result.rows()).extracting(row -> row.get(0)).containsExactly("5999", "5999", "5998");
    assertThat(result.total("RECORDS_IN"))
        .isBetween(ROWS + 2L, ROWS + (vectorized ? 1000L : 3000L));
  }

  @Test
  void ofDuckDb() throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      for (int file = 0; file < 4; file++) {
        statement.execute(
            String.format(
                "COPY (SELECT i::int AS id, if(i = 100, 'nan'::double, i) AS odd, (i - 9000)::decimal(30, 2) AS wide,"
                    + " to_timestamp(1735689600 + i * 60) AS instant, repeat('é', 400) || (100000 + i) AS long_text,"
                    + " if(i = 100, 4000000000, i)::uinteger AS unsigned, i // 5000 AS file"
                    + " FROM range(%d, %d) r(i)) TO '%s' (ROW_GROUP_SIZE 2048, COMPRESSION uncompressed)",
                file * 5000, file * 5000 + 5000, folder.resolve(file + ".parquet")));
      }
    }
    declare(
        "id int, odd double, wide decimal(30,2), instant timestamp, long_text string, unsigned bigint, file bigint",
        "parquet");

    for (String order :
        asList(
            "odd",
            "file, odd DESC",
            "wide",
            "instant DESC",
            "file, long_text DESC",
            "file, unsigned DESC")) {
      Skips.assertRightAndSkipped(session, "SELECT id FROM t ORDER BY " + order + " LIMIT 2");
    }
  }

  /** Read as UTC, the second file's times would be five hours after the first's. */
  @Test
  void ofOrcInOtherTimeZonesAndWithInvalidText() throws IOException {
    writeOrc("UTC", "2025-01-01 12:00:00", "\u00ef\u00bf\u00be", 1, OrcFile.WriterVersion.ORC_14);
    writeOrc("America/New_York", "2025-01-01 11:00:00", "\u00ff", 2, OrcFile.WriterVersion.ORC_14);
    writeOrc("Asia/Tokyo", "2025-01-01 13:00:00", "a", 3, OrcFile.WriterVersion.ORC_135);
    writeOrc("UTC", "2025-01-01 10:00:00", "b", 4, OrcFile.WriterVersion.ORC_14);
    declare("id int, ts timestamp, text string, amount decimal(9,2)", "orc");

    Result latest = session.run("SELECT id FROM t ORDER BY ts DESC LIMIT 1");
    Result last = session.run("SELECT id FROM t ORDER BY text DESC LIMIT 1");
    Result cheapest = session.run("SELECT id FROM t ORDER BY amount LIMIT 1");

    assertThat(latest.rows()).containsExactly(singletonList("3"));
    assertThat(latest.total(Skips.FILES)).isEqualTo(3);
    assertThat(last.rows()).containsExactly(singletonList("2"));
    assertThat(last.total(Skips.FILES)).isPositive();
    // The bounds of a short decimal are not trusted in the third file's version.
    assertThat(cheapest.rows()).containsExactly(singletonList("1"));
    assertThat(cheapest.total(Skips.FILES)).isEqualTo(2);
  }

  /** The text's characters stand for bytes. */
  /** Read by name, the files have no such column, and their bounds would mislead. */
  @ParameterizedTest
  @CsvSource({"true, true, 2 0", "true, false, 2 0", "false, true, 0 2", "false, false, 0 2"})
  void ofOrcWithCapitalsInItsNames(boolean byPlace, boolean vectorized, String firstAndLast)
      throws IOException {
    TypeDescription schema = TypeDescription.fromString("struct<Score:int,id:int>");
    for (int id = 0; id < 3; id++) {
      try (Writer writer =
          OrcFile.createWriter(
              new org.apache.hadoop.fs.Path(folder.resolve(id + ".orc").toUri()),
              OrcFile.writerOptions(new Configuration(false)).setSchema(schema))) {
        VectorizedRowBatch batch = schema.createRowBatch();
        ((LongColumnVector) batch.cols[0]).vector[0] = -id;
        ((LongColumnVector) batch.cols[1]).vector[0] = id;
        batch.size = 1;
        writer.addRowBatch(batch);
      }
    }
    declare("score int, id int", "ORC");
    session.run("SET orc.force.positional.evolution=" + byPlace);
    session.run("SET hive.vectorized.execution.enabled=" + vectorized);

    Result first = session.run("SELECT id FROM t ORDER BY score, id LIMIT 1");
    Result last = session.run("SELECT id FROM t ORDER BY score DESC, id DESC LIMIT 1");

    assertThat(first.rows().get(0).get(0) + " " + last.rows().get(0).get(0))
        .isEqualTo(firstAndLast);
    assertThat(first.total(Skips.FILES)).isEqualTo(byPlace ? 2 : 0);
  }

  private void writeOrc(
      String zone, String time, String text, int id, OrcFile.WriterVersion version)
      throws IOException {
    TypeDescription schema =
        TypeDescription.fromString("struct<id:int,ts:timestamp,text:string,amount:decimal(9,2)>");
    OrcFile.WriterOptions options =
        new OrcFile.WriterOptions(null, new Configuration(false)) {
          @Override
          public OrcFile.WriterVersion getWriterVersion() {
            return version;
          }
        };
    TimeZone own = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    try (Writer writer =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(folder.resolve(id + ".orc").toUri()),
            options.setSchema(schema))) {
      VectorizedRowBatch batch = schema.createRowBatch();
      ((LongColumnVector) batch.cols[0]).vector[0] = id;
      ((TimestampColumnVector) batch.cols[1]).set(0, Timestamp.valueOf(time));
      ((BytesColumnVector) batch.cols[2]).setRef(0, text.getBytes(ISO_8859_1), 0, text.length());
      ((DecimalColumnVector) batch.cols[3]).set(0, HiveDecimal.create(id));
      batch.size = 1;
      writer.addRowBatch(batch);
    } finally {
      TimeZone.setDefault(own);
    }
  }

  private void declare(String columns, String format) {
    session.run(
        String.format(
            "CREATE EXTERNAL TABLE t (%s) STORED AS %s LOCATION '%s'", columns, format, folder));
  }

  private void assertSkipsTo(String clauses, IntPredicate where, Comparator<Integer> order, int k) {
    List<String> names =
        asList("id", "score", "ts", "amount", "note", "flag").subList(0, columnsRead);
    Result result = session.run("SELECT " + String.join(", ", names) + " FROM t " + clauses);

    assertThat(result.rows())
        .as(clauses)
        .isEqualTo(
            IntStream.range(0, ROWS)
                .filter(where)
                .boxed()
                .sorted(order)
                .limit(k)
                .map(id -> row(id).subList(0, columnsRead))
                .collect(toList()));
    assertThat(result.total(Skips.ZONES)).as(clauses).isPositive();
  }

  private static int score(int id) {
    return id * 7919 % 6007;
  }

  private static List<String> row(int id) {
    return asList(
        String.valueOf(id),
        String.valueOf(score(id)),
        LocalDateTime.of(2025, 1, 1, 0, 0)
            .plusSeconds(id)
            .format(DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss")),
        BigDecimal.valueOf(id - 3000, 2).stripTrailingZeros().toPlainString(),
        id % 11 == 0 ? null : StringUtils.repeat('n', id % 7) + id % 900,
        String.valueOf(id % 3 == 0));
  }
}
