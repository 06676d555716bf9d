package io.hivetopn.scan.orc;

import io.hivetopn.scan.Extent;
import io.hivetopn.scan.Statistics;
import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.ZoneKeys;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.ql.io.orc.OrcFile;
import org.apache.hadoop.hive.ql.io.orc.OrcSplit;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.orc.Reader;

/** Internal. The stripes and row groups of ORC files, for choosing splits. */
public final class OrcStatistics implements Statistics {
  @Override
  public List<Extent> extents(FileSplit split, ZoneKeys keys, JobConf job) throws IOException {
    try (OpenFile file = new OpenFile(split.getPath(), job)) {
      return new OrcZones(footer(split, file, job), keys, job).stripes();
    }
  }

  @Override
  public List<Zone> zonesWithin(FileSplit split, List<Extent> extents, ZoneKeys keys, JobConf job)
      throws IOException {
    try (OpenFile file = new OpenFile(split.getPath(), job)) {
      Reader footer = footer(split, file, job);
      return RowIndexes.read(footer, new OrcZones(footer, keys, job), extents);
    }
  }

  private static Reader footer(FileSplit split, OpenFile file, JobConf job) throws IOException {
    return OrcFile.createReader(split.getPath(), options(split, file, job));
  }

  /** A file that is being streamed to has its last whole footer where the split says. */
  static OrcFile.ReaderOptions options(FileSplit split, OpenFile file, JobConf job) {
    OrcFile.ReaderOptions options = OrcFile.readerOptions(job).filesystem(file);
    return split instanceof OrcSplit
        ? options.maxLength(((OrcSplit) split).getFileLength())
        : options;
  }
}
