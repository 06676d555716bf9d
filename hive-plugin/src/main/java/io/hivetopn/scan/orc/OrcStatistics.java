package io.hivetopn.scan.orc;

import io.hivetopn.scan.ColumnSizes;
import io.hivetopn.scan.Extent;
import io.hivetopn.scan.Statistics;
import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.ZoneKeys;
import java.io.IOException;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.hadoop.hive.ql.io.orc.OrcFile;
import org.apache.hadoop.hive.ql.io.orc.OrcSplit;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.Reader;
import org.apache.orc.StringColumnStatistics;
import org.apache.orc.TypeDescription;

/** The stripes and row groups of ORC files, for choosing splits. */
public final class OrcStatistics implements Statistics {
  private static final long HEAP_PER_ENTRY = 300;

  @Override
  public List<Extent> extents(FileSplit split, ZoneKeys keys, JobConf job, LongConsumer reserve)
      throws IOException {
    try (OpenFile file = new OpenFile(split.getPath(), job)) {
      return new OrcZones(footer(split, file, job, reserve), keys, job).stripes();
    }
  }

  @Override
  public List<Zone> zonesWithin(
      FileSplit split, List<Extent> extents, ZoneKeys keys, JobConf job, LongConsumer reserve)
      throws IOException {
    try (OpenFile file = new OpenFile(split.getPath(), job)) {
      Reader footer = footer(split, file, job, reserve);
      return RowIndexes.read(footer, new OrcZones(footer, keys, job), extents);
    }
  }

  /** ORC has dictionaries only for text. */
  public static ColumnSizes sizes(FileSplit split, JobConf job) throws IOException {
    try (OpenFile file = new OpenFile(split.getPath(), job)) {
      Reader footer = footer(split, file, job, any -> {});
      ColumnSizes sizes = new ColumnSizes(footer.getNumberOfRows());
      ColumnStatistics[] statistics = footer.getStatistics();
      TypeDescription schema = footer.getSchema();
      for (int i = 0; i < schema.getFieldNames().size(); i++) {
        ColumnStatistics column = statistics[schema.getChildren().get(i).getId()];
        if (column instanceof StringColumnStatistics) {
          sizes.add(schema.getFieldNames().get(i), column.getBytesOnDisk());
        }
      }
      return sizes;
    }
  }

  private static Reader footer(FileSplit split, OpenFile file, JobConf job, LongConsumer reserve)
      throws IOException {
    Reader footer = OrcFile.createReader(split.getPath(), options(split, file, job));
    // The statistics of the stripes are still compressed, so their length alone says too little.
    long entries = footer.getStripes().size() * (footer.getSchema().getMaximumId() + 1L);
    reserve.accept(HEAP_PER_ENTRY * entries + HEAP_PER_BYTE * footer.getMetadataSize());
    return footer;
  }

  /** A file that is being streamed to has its last whole footer where the split says. */
  static OrcFile.ReaderOptions options(FileSplit split, OpenFile file, JobConf job) {
    OrcFile.ReaderOptions options = OrcFile.readerOptions(job).filesystem(file);
    return split instanceof OrcSplit
        ? options.maxLength(((OrcSplit) split).getFileLength())
        : options;
  }
}
