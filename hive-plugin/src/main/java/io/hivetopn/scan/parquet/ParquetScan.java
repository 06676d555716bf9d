package io.hivetopn.scan.parquet;

import io.hivetopn.scan.Parts;
import io.hivetopn.scan.ScanTask;
import io.hivetopn.scan.SkippingFormat;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;

/** What the shell of Parquet's input format loads. */
public final class ParquetScan extends SkippingFormat {
  public ParquetScan(InputFormat<NullWritable, ?> hives) {
    super(hives, new ParquetStatistics());
  }

  @Override
  protected Parts open(FileSplit split, ScanTask task) throws IOException {
    return new ParquetParts(split, task);
  }
}
