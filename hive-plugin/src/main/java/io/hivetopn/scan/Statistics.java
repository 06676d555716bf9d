package io.hivetopn.scan;

import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.ZoneKeys;
import java.io.IOException;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;

/**
 * How the files of one format describe themselves. Any thread may call it.
 *
 * <p>Before it parses a footer, a method tells {@code reserve} how many bytes of heap that will
 * take, and may have to wait for them.
 */
public interface Statistics {
  /** About what a byte of a footer grows to when it is parsed. */
  long HEAP_PER_BYTE = 20;

  /** Those of the split's whole file, in its order, from its footer. */
  List<Extent> extents(FileSplit split, ZoneKeys keys, JobConf job, LongConsumer reserve)
      throws IOException;

  /** The smallest zones that these extents of the split's file divide into, from its indexes. */
  List<Zone> zonesWithin(
      FileSplit split, List<Extent> extents, ZoneKeys keys, JobConf job, LongConsumer reserve)
      throws IOException;
}
