package io.hivetopn.scan.orc;

import io.hivetopn.scan.Parts;
import io.hivetopn.scan.ScanTask;
import io.hivetopn.scan.SkippingFormat;
import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;

/** What the shell of ORC's input format loads. */
public final class OrcScan extends SkippingFormat {
  public OrcScan(InputFormat<NullWritable, ?> hives) {
    super(hives, new OrcStatistics());
  }

  @Override
  protected Parts open(FileSplit split, ScanTask task) throws IOException {
    return new OrcParts(split, task);
  }
}
