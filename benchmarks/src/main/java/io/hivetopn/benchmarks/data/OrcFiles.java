package io.hivetopn.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;

/** Writes ORC as Hive does by default: zlib, stripes of 64 MB, timestamps in UTC. */
final class OrcFiles {
  private OrcFiles() {}

  /** Times are fetched as numbers, which is quicker and knows no time zone. */
  static String select(Column column) {
    return switch (column.type()) {
      case "timestamp" -> "epoch_us(" + column.name() + ")";
      case "date" -> column.name() + " - DATE '1970-01-01'";
      default -> column.name();
    };
  }

  /** The rows' columns are as {@link #select} gives them. */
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
    } else if (vector instanceof DoubleColumnVector doubles) {
      doubles.vector[row] = (Double) value;
    } else if (vector instanceof BytesColumnVector strings) {
      strings.setVal(row, ((String) value).getBytes(UTF_8));
    } else if (vector instanceof DecimalColumnVector decimals) {
      BigDecimal decimal = (BigDecimal) value;
      decimals.vector[row].setFromLongAndScale(
          decimal.unscaledValue().longValueExact(), decimal.scale());
    } else {
      Instant time = Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS);
      ((TimestampColumnVector) vector).set(row, Timestamp.from(time));
    }
  }
}
