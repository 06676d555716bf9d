package io.hivetopn.scan;

import io.hivetopn.scan.zone.Zone;
import org.apache.hadoop.mapred.FileSplit;

/** The least that a split can name: a stripe of ORC, or a row group of Parquet. */
public final class Extent {
  /** The extent is read by the split that holds this position. */
  public final long start;

  /** No later than the start of the next. */
  final long end;

  public final Zone zone;

  /** About how many row groups or pages an index divides it into. */
  final long smallerZones;

  public Extent(long start, long end, Zone zone, long smallerZones) {
    this.start = start;
    this.end = end;
    this.zone = zone;
    this.smallerZones = smallerZones;
  }

  public boolean isIn(FileSplit split) {
    return start >= split.getStart() && start - split.getStart() < split.getLength();
  }
}
