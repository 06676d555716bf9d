package io.hivetopn.scan.orc;

import static java.util.stream.Collectors.toList;

import io.hivetopn.compat.Capability;
import io.hivetopn.compat.OrcReaders;
import io.hivetopn.cutoff.CutoffPredicate;
import io.hivetopn.scan.Extent;
import io.hivetopn.scan.Parts;
import io.hivetopn.scan.Rounds;
import io.hivetopn.scan.RowTest;
import io.hivetopn.scan.ScanTask;
import io.hivetopn.scan.SignedZeros;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.orc.ReaderImpl;
import org.apache.hadoop.hive.ql.io.orc.RecordReaderImpl;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.jspecify.annotations.Nullable;

/**
 * Reads an ORC split a stripe at a time, and a stripe in rounds of its row groups. Each round is
 * read by Hive's own vectorized reader, over one open file and one footer.
 */
final class OrcParts implements Parts {
  private final FileSplit split;
  private final ScanTask task;
  private final OpenFile stream;
  private final ReaderImpl file;
  private final OrcZones zones;
  private final List<Extent> stripes;
  private final Rounds stripeRounds;
  private final boolean skipsRowGroups;
  private final @Nullable CutoffFilter filter;

  private int stripe;

  /** Of that stripe, once its index has been read. */
  private @Nullable Rounds rowGroupRounds;

  OrcParts(FileSplit split, ScanTask task) throws IOException {
    this.split = split;
    this.task = task;
    stream = new OpenFile(split.getPath(), task.job);
    try {
      file =
          new ReaderImpl(split.getPath(), OrcStatistics.options(split, stream, task.job)) {
            @Override
            public RecordReaderImpl rowsOptions(Reader.Options options, Configuration job)
                throws IOException {
              return nextRound(this, options, job);
            }
          };
      zones = new OrcZones(file, task.keysOf(split.getPath()), task.job);
      stripes = zones.stripes().stream().filter(each -> each.isIn(split)).collect(toList());
      stripeRounds =
          new Rounds(stripes.stream().map(each -> each.zone).collect(toList()), any -> true, task);
      SkippableFiles skippable = new SkippableFiles(file, zones.trust, task.job);
      skipsRowGroups = !task.spec.zoneKeys.isEmpty() && skippable.canSkipRowGroups();
      RowTest test = task.spec.rowTest;
      filter = test != null && skippable.canSkipRows(test.storedKeys) ? filterOf(test, task) : null;
    } catch (IOException | RuntimeException e) {
      stream.close();
      throw e;
    }
  }

  private static CutoffFilter filterOf(RowTest test, ScanTask task) {

    return new CutoffFilter(
        test.storedKeys,
        task.cutoffs,
        new CutoffPredicate(task.cutoffs, task.spec.bound, test.keys, task.spec.counting));
  }

  @Override
  public @Nullable RecordReader<NullWritable, ?> next() throws IOException {
    if (rowGroupRounds == null || !rowGroupRounds.hasNext()) {
      if (!stripeRounds.hasNext()) {
        return null;
      }
      stripe = stripeRounds.nextZone();
      rowGroupRounds = null;
    }
    return OrcReaders.vectorized(file, task.job, split);
  }

  /** Hive has put the query's columns and its predicate into the options. */
  private RecordReaderImpl nextRound(ReaderImpl reader, Reader.Options options, Configuration job)
      throws IOException {
    options.range(stripes.get(stripe).start, 1);
    boolean isInVain =
        rowGroupRounds == null && task.lacksCutoffAfter(stripes.get(stripe).zone.rows / 2);
    if (filter != null && !isInVain) {
      NewerOrc.filterRows(options, filter);
    }
    if (Capability.ORC_FILTERS.isPresent() && task.seeksAreSlow(split.getPath())) {
      NewerOrc.readThroughGaps(options);
    }
    boolean convertsFloats = SkippableFiles.convertsFloats(reader, options);
    return new RecordReaderImpl(reader, options, job) {
      @Override
      public boolean nextBatch(VectorizedRowBatch batch) throws IOException {
        boolean hasRows = super.nextBatch(batch);
        if (!convertsFloats) {
          SignedZeros.restore(batch);
        }
        return hasRows;
      }

      /** ORC's constructor calls this, before any field of this class is set. */
      @Override
      protected boolean @Nullable [] pickRowGroups() throws IOException {
        boolean[] matching = super.pickRowGroups();
        if (!skipsRowGroups
            || isInVain
            || convertsFloats
            || stripes.get(stripe).zone.rows <= reader.getRowIndexStride()) {
          task.cutoffs.countScanned(stripes.get(stripe).zone.rows);
          return matching;
        }
        return pick(readRowIndex(0, null, null).getRowGroupIndex(), matching);
      }
    };
  }

  /**
   * The row groups to read, or null for all.
   *
   * @param matching those that the query's predicate leaves: null for all, and empty for none
   */
  private boolean @Nullable [] pick(OrcProto.RowIndex[] index, boolean @Nullable [] matching) {
    long rows = stripes.get(stripe).zone.rows;
    if (rowGroupRounds == null) {
      rowGroupRounds =
          new Rounds(
              zones.rowGroups(rows, index),
              group -> matching == null || (group < matching.length && matching[group]),
              task);
    }
    BitSet round = rowGroupRounds.nextRound();
    boolean[] picked = new boolean[(int) ((rows - 1) / file.getRowIndexStride()) + 1];
    round.stream().forEach(group -> picked[group] = true);
    return round.cardinality() == picked.length ? null : picked;
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }
}
