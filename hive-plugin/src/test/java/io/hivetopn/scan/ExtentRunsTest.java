package io.hivetopn.scan;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivetopn.key.Direction;
import io.hivetopn.key.KeySpec;
import io.hivetopn.scan.zone.Range;
import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.ZoneKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.io.AcidInputFormat.DeltaMetaData;
import org.apache.hadoop.hive.ql.io.orc.OrcSplit;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.junit.jupiter.api.Test;

/** A file of 64 stripes in no order, of which none is ruled out. */
class ExtentRunsTest {
  private static final int STRIPES = 64;
  private static final TypeInfo INT = TypeInfoFactory.intTypeInfo;
  private static final List<ZoneKey> ORDER =
      singletonList(new ZoneKey("k", new KeySpec(INT, 0, new Direction(false, false)), INT));

  @Test
  void withDeletesEachRoundHasAtMostTwoReaders() throws IOException {
    assertThat(runs(emptyList())).hasSizeGreaterThan(20);
    assertThat(runs(singletonList(new DeltaMetaData()))).hasSizeBetween(2, 7);
  }

  /** Also checks that the best stripe comes first and alone, and that each is read once. */
  private static List<FileSplit> runs(List<DeltaMetaData> deletes) throws IOException {
    List<Extent> stripes = new ArrayList<>();
    for (int i = 0; i < STRIPES; i++) {
      int key = (i + 44) * 27 % STRIPES;
      Zone zone = Scans.keys(ORDER).of(100, any -> Range.ofIntegers(INT, key, key, 0));
      stripes.add(new Extent(i, i + 1, zone, 1));
    }
    Path file = new Path("file:/t/base_1/bucket_0");
    OrcSplit whole =
        new OrcSplit(
            file, null, 0, STRIPES, null, null, false, true, emptyList(), 1, STRIPES, file, null);
    whole.getDeltas().addAll(deletes);
    List<FileSplit> runs = new ArrayList<>();
    SequenceFileInputFormat<NullWritable, Object> hives =
        new SequenceFileInputFormat<NullWritable, Object>() {
          @Override
          public RecordReader<NullWritable, Object> getRecordReader(
              InputSplit split, JobConf job, Reporter reporter) {
            runs.add((FileSplit) split);
            return new SkippingReader(null);
          }
        };
    ScanTask task = new ScanTask(Scans.limit(ORDER, STRIPES * 100), new JobConf(), Reporter.NULL);

    try (Parts parts =
        new ExtentRuns(new ZonedSplit(whole, stripes, null, new Skipped()), hives, task)) {
      while (parts.next() != null) {
        assertThat(runs).hasSizeLessThanOrEqualTo(STRIPES);
      }
    }

    int[] reads = new int[STRIPES];
    for (FileSplit run : runs) {
      for (long i = run.getStart(); i < run.getStart() + run.getLength(); i++) {
        reads[(int) i]++;
      }
    }
    assertThat(reads).containsOnly(1);
    assertThat(runs.get(0))
        .extracting(FileSplit::getStart, FileSplit::getLength)
        .containsExactly(20L, 1L);
    return runs;
  }
}
