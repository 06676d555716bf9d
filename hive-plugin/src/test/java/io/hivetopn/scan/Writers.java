package io.hivetopn.scan;

import java.io.File;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;

/**
 * Has the writers on the class path copy the rows of {@code write-arrow.py}. {@code
 * write-others.sh} runs it with other versions of them.
 */
final class Writers {
  private static final String SOURCE = "arrow-25.0.0";

  private Writers() {}

  /** The file's name chooses the writer. */
  public static void main(String... file) throws IOException, SQLException {
    Path target = new Path(file[0]);
    if (target.getName().startsWith("duckdb")) {
      duckDb(target);
    } else if (target.getName().endsWith(".orc")) {
      orc(target);
    } else {
      parquet(target);
    }
  }

  static Path resource(String name) {
    return new Path(new File("src/test/resources/io/hivetopn/scan", name).getAbsolutePath());
  }

  private static void orc(Path target) throws IOException {
    Configuration conf = new Configuration();
    Reader source = OrcFile.createReader(resource(SOURCE + ".orc"), OrcFile.readerOptions(conf));
    TypeDescription schema =
        TypeDescription.fromString(
            source
                .getSchema()
                .toString()
                .replace("padded:string", "padded:char(4)")
                .replace("limited:string", "limited:varchar(2)"));
    // Hive's own batches hold short decimals as longs.
    VectorizedRowBatch batch = schema.createRowBatchV2();
    try (RecordReader rows = source.rows();
        Writer writer =
            OrcFile.createWriter(
                target, OrcFile.writerOptions(conf).setSchema(schema).rowIndexStride(1000))) {
      for (int written = 1; rows.nextBatch(batch); written++) {
        for (ColumnVector column : batch.cols) {
          column.isRepeating &= !(column instanceof DoubleColumnVector && column.noNulls);
          if (column instanceof TimestampColumnVector) {
            TimestampColumnVector times = (TimestampColumnVector) column;
            Arrays.setAll(times.nanos, row -> times.time[row] < 0 ? 999_999_000 : times.nanos[row]);
          }
        }
        writer.addRowBatch(batch);
        if (written % 3 == 0) {
          writer.writeIntermediateFooter();
        }
      }
    }
  }

  @SuppressWarnings("deprecation") // The oldest version has no other calls.
  private static void parquet(Path target) throws IOException {
    try (ParquetReader<Group> rows =
        ParquetReader.builder(new GroupReadSupport(), resource(SOURCE + ".parquet")).build()) {
      Group row = rows.read();
      try (ParquetWriter<Group> writer =
          ExampleParquetWriter.builder(target)
              .withType((MessageType) row.getType())
              .withCompressionCodec(CompressionCodecName.GZIP)
              .withPageSize(64)
              .withRowGroupSize(16_000)
              .build()) {
        for (; row != null; row = rows.read()) {
          writer.write(row);
        }
      }
    }
  }

  /** Its row groups have at least 2,048 rows, so each row is repeated. */
  private static void duckDb(Path target) throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      statement.execute(
          String.format(
              "COPY (SELECT * EXCLUDE (file_row_number, range)"
                  + " FROM read_parquet('%s', file_row_number = true), range(2) ORDER BY file_row_number)"
                  + " TO '%s' (ROW_GROUP_SIZE 2048, COMPRESSION gzip)",
              resource(SOURCE + ".parquet"), target));
    }
  }
}
