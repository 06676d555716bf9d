package io.hivetopn.scan;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.cutoff.Cutoff;
import io.hivetopn.key.Direction;
import io.hivetopn.key.KeySerializer;
import io.hivetopn.key.KeySpec;
import io.hivetopn.scan.orc.OrcStatistics;
import io.hivetopn.scan.parquet.ParquetStatistics;
import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.ZoneKey;
import io.hivetopn.scan.zone.ZoneKeys;
import io.hivetopn.scan.zone.Zones;
import io.hivetopn.store.Bytes;
import io.hivetopn.store.Slice;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.parquet.vector.VectorizedPrimitiveColumnReader;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.SimpleLayout;
import org.apache.log4j.WriterAppender;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.StripeStatistics;
import org.apache.orc.Writer;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds each zone of each trusted writer's file against its rows, as Hive reads them. */
class TrustTest {
  private static final String PARQUET_TABLE =
      "struct<tiny:tinyint,small:smallint,whole:int,big:bigint,day:date,instant:timestamp,"
          + "single:float,twofold:double,ordered:double,"
          + "price:decimal(9,2),amount:decimal(18,2),wide:decimal(38,2),"
          + "text:string,lengthy:string,coded:string,padded:char(4),limited:varchar(2)>";
  private static final JobConf JOB = new JobConf();

  @TempDir File folder;

  /** A file without a version is written now. The last field lists the columns without bounds. */
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "java-1.5.1.orc,       true,  amount price",
    "java-1.5.8.orc,       true,  ''",
    "java-1.6.14.orc,      true,  ''",
    "java.orc,             true,  ''",
    "java-2.2.1.orc,       true,  ''",
    "arrow-13.0.0.orc,     true,  coded lengthy limited padded text",
    "arrow-25.0.0.orc,     true,  coded lengthy limited padded text",
    "java-1.10.0.parquet,  false, ''",
    "java.parquet,         true,  ''",
    "java-1.17.1.parquet,  true,  ''",
    "arrow-13.0.0.parquet, true,  ''",
    "arrow-25.0.0.parquet, true,  ''",
    "duckdb-1.4.1.parquet, false, ''",
    "duckdb.parquet,       false, ''"
  })
  void whatIsTrustedIsTrue(String name, boolean hasIndex, String unbounded)
      throws IOException, SQLException {
    Path file = Writers.resource(name);
    if (!name.contains("-")) {
      file = new Path(folder.getPath(), name);
      Writers.main(file.toString());
    }
    boolean isOrc = name.endsWith(".orc");
    Statistics format = isOrc ? new OrcStatistics() : new ParquetStatistics();
    StructTypeInfo table =
        (StructTypeInfo)
            TypeInfoUtils.getTypeInfoFromTypeString(
                isOrc ? orc(file).getSchema().toString() : PARQUET_TABLE);
    FileSplit split = new FileSplit(file, 0, Long.MAX_VALUE, new String[0]);
    Set<String> withoutBounds = new TreeSet<>(table.getAllStructFieldNames());
    boolean isDivided = false;

    for (int index = 0; index < table.getAllStructFieldNames().size(); index++) {
      String column = table.getAllStructFieldNames().get(index);
      TypeInfo type = table.getAllStructFieldTypeInfos().get(index);
      ColumnVector values = isOrc ? readOrc(file, index) : readParquet(file, index, type);
      for (boolean descending : new boolean[] {false, true}) {
        Direction direction = new Direction(descending, /* nullsFirst= */ descending);
        ZoneKeys keys =
            Scans.keys(
                singletonList(new ZoneKey(column, new KeySpec(type, index, direction), type)));
        List<Extent> extents = format.extents(split, keys, JOB, bytes -> {});
        List<Zone> large = extents.stream().map(extent -> extent.zone).collect(toList());
        List<Zone> small = format.zonesWithin(split, extents, keys, JOB, bytes -> {});
        KeySerializer serializer = new KeySerializer(type, direction);
        List<byte[]> rows = new ArrayList<>();
        for (int row = 0; row < values.isNull.length; row++) {
          rows.add(serializer.serialize(values, row).copy());
        }

        assertHold(large, rows, column + " in the footer, descending: " + descending);
        assertHold(small, rows, column + " in the index, descending: " + descending);
        assertThat(large).hasSizeGreaterThan(2);
        isDivided |= small.size() > large.size();
        if (!descending
            && Stream.concat(large.stream(), small.stream()).anyMatch(TrustTest::hasMinimum)) {
          withoutBounds.remove(column);
        }
      }
    }
    assertThat(String.join(" ", withoutBounds)).isEqualTo(unbounded);
    assertThat(isDivided).isEqualTo(hasIndex);
  }

  /** As {@code ALTER TABLE … CONCATENATE} does it, in the name of the Java writer. */
  @ParameterizedTest
  @CsvSource({"java-1.6.14.orc, true", "arrow-25.0.0.orc, false"})
  void copiedStripesAreTrustedOnlyIfJavaWroteThem(String name, boolean isTrusted)
      throws IOException {
    Path copy = new Path(folder.getPath(), name);
    byte[] bytes = Files.readAllBytes(Paths.get(Writers.resource(name).toString()));
    try (Reader source = orc(Writers.resource(name));
        Writer writer =
            OrcFile.createWriter(copy, OrcFile.writerOptions(JOB).setSchema(source.getSchema()))) {
      StripeInformation stripe = source.getStripes().get(0);
      writer.appendStripe(
          bytes,
          (int) stripe.getOffset(),
          (int) stripe.getLength(),
          stripe,
          source.getStripeStatistics().subList(0, 1).toArray(new StripeStatistics[0]));
    }
    KeySpec tiny = new KeySpec(TypeInfoFactory.byteTypeInfo, 0, new Direction(false, false));
    ZoneKeys keys = Scans.keys(singletonList(new ZoneKey("tiny", tiny, tiny.type)));

    List<Extent> extents =
        new OrcStatistics().extents(new FileSplit(copy, 0, 1, new String[0]), keys, JOB, any -> {});

    assertThat(hasMinimum(extents.get(0).zone)).isEqualTo(isTrusted);
  }

  @ParameterizedTest
  @CsvSource({
    "parquet-mr version 1.13.1 (build db41831), true",
    "parquet-mr version 1.10.99.7.1.7.0-551 (build 0), true",
    "parquet-mr version 1.9.0, false",
    "parquet-mr version 1.100.0, false",
    "parquet-mr-trino version 1.13, false",
    "parquet-cpp-arrow version 10.0.1, false",
    "parquet-cpp-arrow version 25.0.9, true",
    "parquet-cpp-arrow version 26.0.0, false",
    "DuckDB version v1.4.1 (build b390a7c), true",
    "DuckDB, false",
    "ORC Java revision 10, false",
    "'', false"
  })
  void aWriterIsKnownByItsNameAndVersion(String writer, boolean isKnown) {
    assertThat(new Trust(writer).knowsWriter()).isEqualTo(isKnown);
  }

  @Test
  void theLogNamesAnUntestedWriterOnce() {
    StringWriter text = new StringWriter();
    Logger log = Logger.getLogger(Trust.class);
    log.setLevel(Level.INFO);
    log.addAppender(new WriterAppender(new SimpleLayout(), text));
    try {
      for (String writer : new String[] {"Quill 1.0", "ORC Java revision 9", "Quill 1.0"}) {
        assertThat(new Trust(writer).knowsWriter()).isEqualTo(writer.startsWith("ORC"));
      }
    } finally {
      log.removeAllAppenders();
      log.setLevel(null);
    }
    assertThat(text.toString()).hasLineCount(1).contains("\"Quill 1.0\", an untested writer");
  }

  /** No zone is excluded by its own best row, and its k-th row reaches what it proves of k rows. */
  private static void assertHold(List<Zone> zones, List<byte[]> rows, String what) {
    int first = 0;
    for (Zone zone : zones) {
      List<byte[]> own = sorted(rows.subList(first, first + (int) zone.rows));
      assertThat(zone.isExcludedBy(at(own.get(0)))).as("%s, from row %d", what, first).isFalse();
      for (int k = 1; k <= own.size(); k++) {
        boolean startsARun = k == 1 || compare(own.get(k - 2), own.get(k - 1)) != 0;
        Cutoff proved = startsARun ? Zones.provedCutoff(singletonList(zone), k) : null;
        if (proved != null) {
          assertThat(proved.excludes(Slice.of(own.get(k - 1))))
              .as("%s, from row %d, k = %d", what, first, k)
              .isFalse();
        }
      }
      first += own.size();
    }
    assertThat(first).as(what).isEqualTo(rows.size());
  }

  /** Ascending with NULLs last, the key of a value starts with 0 and that of NULL with 1. */
  private static boolean hasMinimum(Zone zone) {
    byte[] anyValue = {0};
    return zone.isExcludedBy(new Cutoff(Slice.of(anyValue), /* tiesSurvive= */ false))
        && !zone.isExcludedBy(at(anyValue));
  }

  private static Cutoff at(byte[] key) {
    return new Cutoff(Slice.of(key), /* tiesSurvive= */ true);
  }

  private static List<byte[]> sorted(List<byte[]> keys) {
    return keys.stream().sorted(TrustTest::compare).collect(toList());
  }

  private static int compare(byte[] a, byte[] b) {
    return Bytes.compare(a, 0, a.length, b, 0, b.length);
  }

  private static Reader orc(Path file) throws IOException {
    return OrcFile.createReader(file, OrcFile.readerOptions(JOB).useUTCTimestamp(true));
  }

  /** A row at a time, so that no zero is taken for its neighbour. */
  private static ColumnVector readOrc(Path file, int index) throws IOException {
    try (Reader reader = orc(file)) {
      boolean[] include = new boolean[reader.getSchema().getMaximumId() + 1];
      include[0] = true;
      include[index + 1] = true;
      VectorizedRowBatch one = reader.getSchema().createRowBatch(1);
      ColumnVector all =
          reader.getSchema().createRowBatch((int) reader.getNumberOfRows()).cols[index];
      all.init();
      try (RecordReader rows = reader.rows(reader.options().include(include))) {
        for (int row = 0; rows.nextBatch(one); row++) {
          all.setElement(row, 0, one.cols[index]);
        }
      }
      return all;
    }
  }

  private static ColumnVector readParquet(Path file, int index, TypeInfo type) throws IOException {
    try (ParquetFileReader reader = ParquetFileReader.open(HadoopInputFile.fromPath(file, JOB))) {
      ColumnDescriptor column = reader.getFileMetaData().getSchema().getColumns().get(index);
      reader.setRequestedSchema(new MessageType("key", column.getPrimitiveType()));
      ColumnVector batch = VectorizedBatchUtil.createColumnVector(type);
      ColumnVector all = VectorizedBatchUtil.createColumnVector(type);
      all.ensureSize((int) reader.getRecordCount(), false);
      all.init();
      int row = 0;
      for (PageReadStore pages; (pages = reader.readNextRowGroup()) != null; ) {
        VectorizedPrimitiveColumnReader values =
            new VectorizedPrimitiveColumnReader(
                column,
                pages.getPageReader(column),
                false,
                ZoneOffset.UTC,
                true,
                false,
                column.getPrimitiveType(),
                type);
        for (long left = pages.getRowCount(); left > 0; left -= VectorizedRowBatch.DEFAULT_SIZE) {
          int size = (int) Math.min(left, VectorizedRowBatch.DEFAULT_SIZE);
          batch.reset();
          values.readBatch(size, batch, type);
          for (int i = 0; i < size; i++) {
            all.setElement(row++, i, batch);
          }
        }
      }
      return all;
    }
  }
}
