package io.hivetopn.scan.parquet;

import io.hivetopn.scan.ColumnSizes;
import io.hivetopn.scan.Extent;
import io.hivetopn.scan.Statistics;
import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.ZoneKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** The row groups and pages of Parquet files, for choosing splits. */
public final class ParquetStatistics implements Statistics {
  @Override
  public List<Extent> extents(FileSplit split, ZoneKeys keys, JobConf job, LongConsumer reserve)
      throws IOException {
    try (ParquetFileReader file = open(split, job, reserve)) {
      ParquetZones zones = new ParquetZones(file.getFileMetaData(), keys);
      List<BlockMetaData> rowGroups = file.getRowGroups();
      List<Extent> extents = new ArrayList<>();
      for (int i = 0; i < rowGroups.size(); i++) {
        BlockMetaData rowGroup = rowGroups.get(i);
        long start = startOf(rowGroup);
        long end = i + 1 < rowGroups.size() ? startOf(rowGroups.get(i + 1)) : start + 1;
        if (end <= start) {
          throw new IOException("its row groups are not in the order of their bytes");
        }
        extents.add(new Extent(start, end, zones.of(rowGroup), zones.pagesIn(rowGroup)));
      }
      return extents;
    }
  }

  @Override
  public List<Zone> zonesWithin(
      FileSplit split, List<Extent> extents, ZoneKeys keys, JobConf job, LongConsumer reserve)
      throws IOException {
    try (ParquetFileReader file = open(split, job, reserve)) {
      ParquetZones zones = new ParquetZones(file.getFileMetaData(), keys);
      List<Zone> smallest = new ArrayList<>();
      for (BlockMetaData rowGroup : file.getRowGroups()) {
        if (extents.stream().anyMatch(extent -> extent.start == startOf(rowGroup))) {
          smallest.addAll(new Pages(file, rowGroup, zones).zones);
        }
      }
      return smallest;
    }
  }

  /** A writer that finds too many values gives up its dictionary, but keeps what it has begun. */
  public static ColumnSizes sizes(FileSplit split, JobConf job) throws IOException {
    try (ParquetFileReader file = open(split, job, any -> {})) {
      ColumnSizes sizes = new ColumnSizes(file.getRecordCount());
      file.getRowGroups().stream()
          .flatMap(rowGroup -> rowGroup.getColumns().stream())
          .filter(chunk -> chunk.getEncodings().stream().anyMatch(Encoding::usesDictionary))
          .forEach(chunk -> sizes.add(chunk.getPath().toDotString(), chunk.getTotalSize()));
      return sizes;
    }
  }

  /** Hive gives a row group to the split that holds this position. */
  private static long startOf(BlockMetaData rowGroup) {
    return rowGroup.getColumns().get(0).getFirstDataPageOffset();
  }

  /** Learns the footer's size from Parquet's seek to its start, which saves a request. */
  private static ParquetFileReader open(FileSplit split, JobConf job, LongConsumer reserve)
      throws IOException {
    HadoopInputFile file = HadoopInputFile.fromPath(split.getPath(), job);
    InputFile watched =
        new InputFile() {
          @Override
          public long getLength() {
            return file.getLength();
          }

          @Override
          public SeekableInputStream newStream() throws IOException {
            SeekableInputStream stream = file.newStream();
            return new DelegatingSeekableInputStream(stream) {
              @Override
              public long getPos() throws IOException {
                return stream.getPos();
              }

              @Override
              public void seek(long position) throws IOException {
                reserve.accept(HEAP_PER_BYTE * (file.getLength() - position));
                stream.seek(position);
              }
            };
          }

          @Override
          public String toString() {
            return file.toString();
          }
        };
    return new ParquetFileReader(watched, options(job));
  }

  /** Without a filter, so that a reader has all of the footer's row groups. */
  static ParquetReadOptions options(JobConf job) {
    return HadoopReadOptions.builder(job).withRecordFilter(FilterCompat.NOOP).build();
  }
}
