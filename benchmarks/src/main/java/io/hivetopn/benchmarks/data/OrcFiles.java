package io.hivetopn.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;

/** Writes ORC as Hive does by default: zlib, stripes of 64 MB, timestamps in UTC. */
final class OrcFiles {
  private OrcFiles() {}

  static void write(ResultSet rows, String schema, Path file) throws IOException, SQLException {
    TypeDescription type = TypeDescription.fromString(schema);
    Configuration conf = new Configuration(false);
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(conf)
            .setSchema(type)
            .useUTCTimestamp(true)
            .fileSystem(FileSystem.getLocal(conf).getRaw());
    VectorizedRowBatch batch = type.createRowBatch();
    try (Writer writer =
        OrcFile.createWriter(new org.apache.hadoop.fs.Path(file.toUri()), options)) {
      while (rows.next()) {
        for (int column = 0; column < batch.numCols; column++) {
          set(batch.cols[column], batch.size, rows, column + 1);
        }
        if (++batch.size == batch.getMaxSize()) {
          writer.addRowBatch(batch);
          batch.reset();
        }
      }
      writer.addRowBatch(batch);
    }
  }

  private static void set(ColumnVector vector, int row, ResultSet rows, int column)
      throws SQLException {
    Object value = rows.getObject(column);
    if (value == null) {
      vector.noNulls = false;
      vector.isNull[row] = true;
    } else if (vector instanceof LongColumnVector longs) {
      longs.vector[row] = ((Number) value).longValue();
    } else if (vector instanceof BytesColumnVector strings) {
      strings.setVal(row, ((String) value).getBytes(UTF_8));
    } else if (vector instanceof DecimalColumnVector decimals) {
      decimals.set(row, HiveDecimal.create((BigDecimal) value));
    } else {
      // The value above has passed through the JVM's time zone.
      LocalDateTime time = rows.getObject(column, LocalDateTime.class);
      ((TimestampColumnVector) vector).set(row, Timestamp.from(time.toInstant(ZoneOffset.UTC)));
    }
  }
}
