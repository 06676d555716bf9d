package io.hivetopn.scan.orc;

import io.hivetopn.scan.Parts;
import io.hivetopn.scan.ScanTask;
import io.hivetopn.scan.SkippingFormat;
import java.io.IOException;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.mapred.FileSplit;

/** Internal. What the shell of ORC's input format loads. */
public final class OrcScan extends SkippingFormat {
  public OrcScan() {
    super(new OrcInputFormat(), new OrcStatistics());
  }

  @Override
  protected Parts open(FileSplit split, ScanTask task) throws IOException {
    return new OrcParts(split, task);
  }
}
