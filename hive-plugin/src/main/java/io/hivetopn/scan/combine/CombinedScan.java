package io.hivetopn.scan.combine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.edit.InputFormats;
import io.hivetopn.plan.graph.FileFormat;
import io.hivetopn.scan.ScanSpec;
import io.hivetopn.scan.Skipped;
import io.hivetopn.scan.SplitChoice;
import io.hivetopn.scan.Statistics;
import io.hivetopn.scan.orc.OrcStatistics;
import io.hivetopn.scan.parquet.ParquetStatistics;
import io.hivetopn.task.Specs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
import org.apache.hadoop.hive.ql.io.CombineHiveInputFormat.CombineHiveInputSplit;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.shims.HadoopShimsSecure.InputSplitShim;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/**
 * Takes out of Hive's combined splits the files that a proved cutoff excludes. Hive reads the rest
 * as it would have, so that many small files still share a task.
 */
public final class CombinedScan implements InputFormat<WritableComparable<?>, Writable> {
  /** The job's settings are written after its splits, and so can carry this to a task. */
  private static final String SKIPPED = "hivetopn.scan.skipped";

  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    List<Combination> combinations = new ArrayList<>();
    SplitChoice.Listing listing =
        some -> {
          List<FileSplit> parts = new ArrayList<>();
          for (InputSplit split : hives(some).getSplits(some, wanted)) {
            Combination combination = new Combination(split);
            combinations.add(combination);
            parts.addAll(combination.parts);
          }
          return parts;
        };
    SplitChoice choice = new SplitChoice(specOf(job), job, listing, CombinedScan::statisticsOf);
    job.set(SKIPPED, Specs.write(choice.skipped()));
    Set<FileSplit> survivors = Collections.newSetFromMap(new IdentityHashMap<>());
    choice.survivors().forEach(survivor -> survivors.add(survivor.split));
    List<InputSplit> splits = new ArrayList<>();
    for (Combination combination : combinations) {
      List<FileSplit> left =
          combination.parts.stream().filter(survivors::contains).collect(toList());
      if (!left.isEmpty()) {
        splits.add(combination.withOnly(left, job));
      }
    }
    Utilities.clearWorkMapForConf(job);
    return splits.toArray(new InputSplit[0]);
  }

  @Override
  @SuppressWarnings("unchecked") // Hive's reader has a raw type.
  public RecordReader<WritableComparable<?>, Writable> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    String skipped = job.get(SKIPPED);
    if (skipped != null && job.getInt("mapreduce.task.partition", -1) == 0) {
      Specs.read(skipped, Skipped.class).report(specOf(job), reporter, job);
    }
    return hives(job).getRecordReader(split, job, reporter);
  }

  private static CombineHiveInputFormat<WritableComparable<?>, Writable> hives(JobConf job) {
    CombineHiveInputFormat<WritableComparable<?>, Writable> format = new CombineHiveInputFormat<>();
    format.configure(job);
    return format;
  }

  /** Under this format, Hive copies no table's job properties into the job. */
  private static ScanSpec specOf(JobConf job) {
    return requireNonNull(
        Getters.partitions(Utilities.getMapWork(job)).values().stream()
            .map(partition -> partition.getTableDesc().getJobProperties())
            .filter(Objects::nonNull)
            .map(properties -> properties.get(InputFormats.SPEC))
            .filter(Objects::nonNull)
            .map(spec -> Specs.read(spec, ScanSpec.class))
            .findFirst()
            .orElse(null));
  }

  private static @Nullable Statistics statisticsOf(PartitionDesc partition) {
    FileFormat format = FileFormat.of(partition);
    if (format == null) {
      return null;
    }
    return format == FileFormat.ORC ? new OrcStatistics() : new ParquetStatistics();
  }

  /** One of Hive's splits, as the pieces of files that it holds. */
  private static final class Combination {
    private final InputSplit whole;
    final List<FileSplit> parts = new ArrayList<>();

    Combination(InputSplit whole) {
      this.whole = whole;
      if (whole instanceof CombineHiveInputSplit) {
        CombineHiveInputSplit split = (CombineHiveInputSplit) whole;
        for (int i = 0; i < split.getNumPaths(); i++) {
          parts.add(
              new FileSplit(
                  split.getPath(i), split.getOffset(i), split.getLength(i), new String[0]));
        }
      } else {
        parts.add((FileSplit) whole);
      }
    }

    InputSplit withOnly(List<FileSplit> left, JobConf job) throws IOException {
      if (left.size() == parts.size()) {
        return whole;
      }
      return new CombineHiveInputSplit(
          job,
          new InputSplitShim(
              job,
              left.stream().map(FileSplit::getPath).toArray(Path[]::new),
              left.stream().mapToLong(FileSplit::getStart).toArray(),
              left.stream().mapToLong(FileSplit::getLength).toArray(),
              whole.getLocations()));
    }
  }
}
