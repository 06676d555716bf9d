package io.hivetopn.scan;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.BitSet;
import org.apache.hadoop.hive.ql.io.orc.OrcSplit;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.RecordReader;
import org.jspecify.annotations.Nullable;

/**
 * Gives each run of neighbouring extents to Hive's own reader as a split. That skips less than our
 * readers do, but serves transactional tables, row mode and the Parquet of Hive 3.1.
 */
final class ExtentRuns implements Parts {
  private final ZonedSplit split;
  private final InputFormat<NullWritable, ?> hives;
  private final ScanTask task;
  private final Rounds rounds;
  private BitSet round = new BitSet();

  ExtentRuns(ZonedSplit split, InputFormat<NullWritable, ?> hives, ScanTask task) {
    this.split = split;
    this.hives = hives;
    this.task = task;
    rounds =
        new Rounds(
            split.extents.stream().map(each -> each.zone).collect(toList()), any -> true, task);
  }

  @Override
  public @Nullable RecordReader<NullWritable, ?> next() throws IOException {
    while (round.isEmpty()) {
      if (!rounds.hasNext()) {
        return null;
      }
      round = hasDeletes() ? rounds.nextRoundWithoutGaps() : rounds.nextRound();
    }
    int from = round.nextSetBit(0);
    int to = round.nextClearBit(from);
    round.clear(from, to);
    return hives.getRecordReader(split.narrowed(from, to), task.job, task.reporter);
  }

  /** Each of Hive's readers opens all delete deltas anew, which costs more than a gap saves. */
  private boolean hasDeletes() {
    return split.hives instanceof OrcSplit && !((OrcSplit) split.hives).getDeltas().isEmpty();
  }

  @Override
  public void close() {}
}
