package io.hivetopn.scan;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import io.hivetopn.scan.zone.Zone;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.mapred.FileSplit;

/** One of Hive's splits, with as much as has been found out about it. */
public final class Candidate {
  public final FileSplit split;
  final PartitionDesc partition;

  /** Never empty. Until the footer has been read, one that stands for the whole split. */
  private List<Extent> extents;

  Candidate(FileSplit split, PartitionDesc partition, Zone ofPartition) {
    this.split = split;
    this.partition = partition;
    long end = split.getStart() + split.getLength();
    extents = singletonList(new Extent(split.getStart(), end, ofPartition, 1));
  }

  /** A split in which no extent starts stays as it is, and Hive will find it empty. */
  void learn(List<Extent> ofFile) {
    List<Extent> own = ofFile.stream().filter(extent -> extent.isIn(split)).collect(toList());
    if (!own.isEmpty()) {
      extents = own;
    }
  }

  List<Extent> extents() {
    return extents;
  }

  List<Zone> zones() {
    return extents.stream().map(extent -> extent.zone).collect(toList());
  }

  Zone bestZone() {
    return Collections.min(zones(), Zone.BEST_FIRST);
  }
}
