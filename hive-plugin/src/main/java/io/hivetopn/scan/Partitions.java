package io.hivetopn.scan;

import io.hivetopn.compat.Getters;
import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.ZoneKeys;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.io.HiveFileFormatUtils;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.mapred.JobConf;

/** The partitions of a scan, found as Hive's readers find them. For one thread. */
final class Partitions {
  private final ScanSpec spec;
  private final JobConf job;
  private final Map<Path, PartitionDesc> byDirectory;
  private final IdentityHashMap<PartitionDesc, Zone> zones = new IdentityHashMap<>();

  Partitions(ScanSpec spec, JobConf job) {
    this.spec = spec;
    this.job = job;
    byDirectory = Getters.partitions(Utilities.getMapWork(job));
  }

  PartitionDesc of(Path path) throws IOException {
    return HiveFileFormatUtils.getFromPathRecursively(byDirectory, path, null);
  }

  Zone zoneOf(PartitionDesc partition) {
    return zones.computeIfAbsent(
        partition, same -> new ZoneKeys(spec.zoneKeys, spec.bound, same, job).ofPartition());
  }
}
