package io.hivetopn.scan;

import io.hivetopn.compat.Fields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;

/** What a proved cutoff leaves of Hive's own splits, for a task in which no reader of ours runs. */
final class PlainSplits {
  private PlainSplits() {}

  static InputSplit[] of(SplitChoice choice) throws IOException {
    List<InputSplit> splits = new ArrayList<>();
    for (Candidate survivor : choice.survivors()) {
      List<Extent> extents = survivor.extents();
      int[] needed =
          IntStream.range(0, extents.size())
              .filter(i -> !extents.get(i).zone.isExcludedBy(choice.proved()))
              .toArray();
      trim(survivor.split, extents, needed[0], needed[needed.length - 1]);
      splits.add(survivor.split);
    }
    return splits.toArray(new InputSplit[0]);
  }

  private static void trim(FileSplit split, List<Extent> extents, int first, int last)
      throws IOException {
    // A split's start chooses its daemon, so another start gives up a warm cache.
    boolean frontPays = 2 * first >= extents.size();
    long start = frontPays ? extents.get(first).start : split.getStart();
    long end =
        last + 1 < extents.size()
            ? extents.get(last + 1).start
            : split.getStart() + split.getLength();
    // In place: a copy would lose ORC's estimate of its size, and Tez would take it for 2 GB.
    Fields.setRange(split, start, end);
  }
}
