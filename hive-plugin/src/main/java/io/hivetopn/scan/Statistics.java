package io.hivetopn.scan;

import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.ZoneKeys;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;

/** How the files of one format describe themselves. Any thread may call it. */
public interface Statistics {
  /** Those of the split's whole file, in its order, from its footer. */
  List<Extent> extents(FileSplit split, ZoneKeys keys, JobConf job) throws IOException;

  /** The smallest zones that these extents of the split's file divide into, from its indexes. */
  List<Zone> zonesWithin(FileSplit split, List<Extent> extents, ZoneKeys keys, JobConf job)
      throws IOException;
}
