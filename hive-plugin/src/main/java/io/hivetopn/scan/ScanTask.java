package io.hivetopn.scan;

import static java.util.Arrays.asList;

import io.hivetopn.cutoff.Cutoff;
import io.hivetopn.cutoff.CutoffRegistry;
import io.hivetopn.cutoff.TaskCutoffs;
import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.ZoneKeys;
import io.hivetopn.task.Counter;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** The task that reads a split: its settings, its cutoffs and its counters. */
public final class ScanTask {
  public final ScanSpec spec;
  public final JobConf job;
  public final TaskCutoffs cutoffs;
  final Reporter reporter;
  final SmallFiles smallFiles;

  ScanTask(ScanSpec spec, JobConf job, Reporter reporter) {
    this.spec = spec;
    this.job = job;
    this.reporter = reporter;
    cutoffs = CutoffRegistry.find(spec.id, job);
    smallFiles = SmallFiles.of(cutoffs);
  }

  public ZoneKeys keysOf(Path file) throws IOException {
    return new ZoneKeys(spec.zoneKeys, spec.bound, new Partitions(spec, job).of(file), job);
  }

  /** Whether a request takes as long as reading megabytes does, as on an object store. */
  public boolean seeksAreSlow(Path file) throws IOException {
    return !asList("file", "hdfs", "viewfs").contains(file.getFileSystem(job).getUri().getScheme());
  }

  /**
   * Whether a limit has read more than so many rows and still has no cutoff, as when there are
   * fewer groups than k.
   */
  public boolean lacksCutoffAfter(long rows) {
    return !spec.has(ScanSpec.Trait.HAS_GROUPS)
        && cutoffs.rowsScanned() > rows
        && cutoffs.cutoff().current() == null;
  }

  void tighten(@Nullable Cutoff proved) {
    if (proved != null) {
      cutoffs.cutoff().tighten(proved);
    }
  }

  boolean excludes(Zone zone) {
    return zone.isExcludedBy(cutoffs.cutoff().current());
  }

  void countSkipped(Counter kind, long count, long rows) {
    if (spec.has(ScanSpec.Trait.HAS_COUNTERS)) {
      kind.add(count, reporter, job);
    }
    cutoffs.countSkippedInScan(rows);
    smallFiles.noteSkip();
  }
}
