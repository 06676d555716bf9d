package io.hivetopn.scan;

import static java.util.stream.Collectors.toList;

import io.hivetopn.plan.edit.InputFormats;
import io.hivetopn.task.Counter;
import io.hivetopn.task.Specs;
import java.io.IOException;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.Arrays;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.io.orc.OrcSplit;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** The logic of an input format's shell: Hive's own format, less what cannot be in the answer. */
public abstract class SkippingFormat implements InputFormat<NullWritable, Object> {
  /** By its text. A task can have hundreds of splits, and makes this class anew for each. */
  private static volatile Map.@Nullable Entry<String, ScanSpec> lastSpec;

  private final InputFormat<NullWritable, ?> hives;
  private final Statistics statistics;

  protected SkippingFormat(InputFormat<NullWritable, ?> hives, Statistics statistics) {
    this.hives = hives;
    this.statistics = statistics;
  }

  /** Reads one of Hive's splits in batches, and skips within its extents. */
  protected abstract Parts open(FileSplit split, ScanTask task) throws IOException;

  @Override
  public final InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    ScanSpec spec = specOf(job);
    if (spec.zoneKeys.isEmpty()) {
      return hives.getSplits(job, wanted);
    }
    SplitChoice.Listing listing =
        some ->
            Arrays.stream(hives.getSplits(some, wanted))
                .map(FileSplit.class::cast)
                .collect(toList());
    SplitChoice choice = new SplitChoice(spec, job, listing, any -> statistics);
    return spec.has(ScanSpec.Trait.IN_LLAP) ? PlainSplits.of(choice) : ZonedSplit.bestFirst(choice);
  }

  @Override
  public final RecordReader<NullWritable, Object> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    return new SkippingReader(
        new Split((FileSplit) split, new ScanTask(specOf(job), job, reporter)));
  }

  private static ScanSpec specOf(JobConf job) {
    String text = job.getRaw(InputFormats.SPEC);
    Map.Entry<String, ScanSpec> known = lastSpec;
    if (known == null || !known.getKey().equals(text)) {
      known = new SimpleImmutableEntry<>(text, Specs.read(text, ScanSpec.class));
      lastSpec = known;
    }
    return known.getValue();
  }

  private final class Split implements SkippingReader.Source {
    private final @Nullable ZonedSplit zoned;
    private final FileSplit whole;
    private final ScanTask task;

    Split(FileSplit split, ScanTask task) throws IOException {
      this.task = task;
      zoned = ZonedSplit.of(split);
      whole = zoned == null ? split : zoned.hives;
    }

    @Override
    public @Nullable Parts open() throws IOException {
      if (zoned == null) {
        return SkippingFormat.this.open(whole, task);
      }
      if (zoned.skipped != null) {
        zoned.skipped.report(task.spec, task.reporter, task.job);
      }
      task.tighten(zoned.proved);
      if (zoned.extents.stream().allMatch(extent -> task.excludes(extent.zone))) {
        long rows = zoned.extents.stream().mapToLong(extent -> extent.zone.rows).sum();
        task.countSkipped(Counter.TOPN_SCAN_FILES_SKIPPED, 1, rows);
        return null;
      }
      // An empty file has no footer, which Hive's readers allow for.
      return task.spec.has(ScanSpec.Trait.OPENS_FILES)
              && whole.getLength() > 0
              && task.smallFiles.looksInto(whole.getLength())
          ? SkippingFormat.this.open(whole, task)
          : new ExtentRuns(zoned, hives, task);
    }

    @Override
    public Object createValue() throws IOException {
      if (task.spec.has(ScanSpec.Trait.OPENS_FILES)) {
        return Utilities.getVectorizedRowBatchCtx(task.job).createVectorizedRowBatch();
      }
      // Asked only of a task's first split. ORC's reader would load a stripe at once, if it had
      // one.
      FileSplit opened =
          whole instanceof OrcSplit && !AcidUtils.isFullAcidScan(task.job)
              ? new FileSplit(whole.getPath(), 0, 0, new String[0])
              : whole;
      try (RecordReader<NullWritable, ?> reader =
          hives.getRecordReader(opened, task.job, task.reporter)) {
        return reader.createValue();
      }
    }
  }
}
