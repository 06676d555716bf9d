package io.hivetopn.scan.parquet;

import io.hivetopn.scan.Parts;
import io.hivetopn.scan.ScanTask;
import io.hivetopn.scan.SignedZeros;
import java.io.IOException;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.parquet.vector.VectorizedParquetRecordReader;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.RecordReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Parquet split a row group at a time, and a row group in rounds of its pages. Hive's own
 * vectorized reader decodes them, and takes each round for a row group. Needs the Parquet of Hive
 * 4.
 */
final class ParquetParts implements Parts {
  private final FileSplit split;
  private final ScanTask task;
  private final ChosenPages file;
  private boolean isRead;

  ParquetParts(FileSplit split, ScanTask task) throws IOException {
    this.split = split;
    this.task = task;
    file = new ChosenPages(split, task);
  }

  /** One part serves for all, as each reader of Hive's would open the file again. */
  @Override
  public @Nullable RecordReader<NullWritable, ?> next() throws IOException {
    if (isRead) {
      return null;
    }
    isRead = true;
    return new Decoder(split, task, file);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** Hive's reader, on our file in place of its own. */
  private static final class Decoder extends VectorizedParquetRecordReader {
    private final ChosenPages file;
    private long rowsLeft;

    Decoder(FileSplit split, ScanTask task, ChosenPages file) throws IOException {
      super(split, task.job, null, null, null, file.getFooter());
      this.file = file;
      // Hive has none if the split has no row group that the query's predicate leaves.
      if (reader != null) {
        reader.close();
        reader = file;
        totalRowCount = Long.MAX_VALUE;
        file.start(filteredBlocks, requestedSchema);
      }
    }

    @Override
    public boolean next(NullWritable key, VectorizedRowBatch batch) throws IOException {
      if (rowsLeft == 0 && reader != null) {
        rowsLeft = file.chooseNext();
      }
      if (rowsLeft == 0 || !super.next(key, batch)) {
        return false;
      }
      rowsLeft -= batch.size;
      SignedZeros.restore(batch);
      return true;
    }

    /** The file is not its own. */
    @Override
    public void close() {}
  }
}
