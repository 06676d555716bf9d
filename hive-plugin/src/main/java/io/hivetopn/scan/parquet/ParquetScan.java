package io.hivetopn.scan.parquet;

import io.hivetopn.scan.Parts;
import io.hivetopn.scan.ScanTask;
import io.hivetopn.scan.SkippingFormat;
import java.io.IOException;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat;
import org.apache.hadoop.mapred.FileSplit;

/** Internal. What the shell of Parquet's input format loads. */
public final class ParquetScan extends SkippingFormat {
  public ParquetScan() {
    super(new MapredParquetInputFormat(), new ParquetStatistics());
  }

  @Override
  protected Parts open(FileSplit split, ScanTask task) throws IOException {
    return new ParquetParts(split, task);
  }
}
