package io.hivetopn.scan.parquet;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.hivetopn.scan.Rounds;
import io.hivetopn.scan.ScanTask;
import io.hivetopn.scan.zone.ZoneKeys;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.internal.filter2.columnindex.RowRanges;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** A Parquet file whose "next row group" is the next round of pages that are worth reading. */
final class ChosenPages extends ParquetFileReader {
  /** Where seeks are slow: each run of pages takes a request in each column. */
  private static final int MAX_SLOW_RUNS = 4;

  private final ScanTask task;
  private final ParquetZones zones;
  private final boolean seeksAreSlow;

  private List<ColumnDescriptor> columns = emptyList();
  private @Nullable Rounds rowGroupRounds;
  private int rowGroup;

  /** Of that row group. */
  private @Nullable Pages pages;

  private @Nullable Rounds pageRounds;
  private final BitSet pagesRead = new BitSet();
  private @Nullable PageReadStore chosen;

  ChosenPages(FileSplit split, ScanTask task) throws IOException {
    this(split, task, task.keysOf(split.getPath()), task.seeksAreSlow(split.getPath()));
  }

  private ChosenPages(FileSplit split, ScanTask task, ZoneKeys keys, boolean seeksAreSlow)
      throws IOException {
    super(HadoopInputFile.fromPath(split.getPath(), task.job), ParquetStatistics.options(task.job));
    this.task = task;
    this.seeksAreSlow = seeksAreSlow;
    zones = new ParquetZones(getFileMetaData(), keys);
  }

  /** Takes the row groups that Hive would read, and the columns. */
  void start(List<BlockMetaData> wanted, MessageType projection) {
    setRequestedSchema(projection);
    columns = projection.getColumns();
    Set<BlockMetaData> isWanted = Collections.newSetFromMap(new IdentityHashMap<>());
    wanted.stream().filter(each -> each.getRowCount() > 0).forEach(isWanted::add);
    List<BlockMetaData> all = getRowGroups();
    rowGroupRounds =
        new Rounds(
            all.stream().map(zones::of).collect(toList()),
            i -> isWanted.contains(all.get(i)),
            task);
  }

  /** Reads the next round, and returns its number of rows; 0 after the last. */
  long chooseNext() throws IOException {
    chosen = null;
    while (chosen == null) {
      if (pageRounds != null && pageRounds.hasNext()) {
        chosen = read(requireNonNull(pages), pageRounds.nextRound());
      } else if (requireNonNull(rowGroupRounds).hasNext()) {
        enter(rowGroupRounds.nextZone());
      } else {
        return 0;
      }
    }
    return chosen.getRowCount();
  }

  @Override
  public @Nullable PageReadStore readNextRowGroup() {
    return chosen;
  }

  private void enter(int index) throws IOException {
    rowGroup = index;
    pageRounds = null;
    pagesRead.clear();
    BlockMetaData block = getRowGroups().get(index);
    if (canSkipPages(block)) {
      pages = new Pages(this, block, zones);
      pageRounds = new Rounds(pages.zones, any -> true, task);
    } else {
      task.cutoffs.countScanned(block.getRowCount());
      chosen = readRowGroup(index);
    }
  }

  /** Hive's reader of a list looks ahead into the next page. */
  private boolean canSkipPages(BlockMetaData block) {
    Set<ColumnPath> read = columns.stream().map(c -> ColumnPath.get(c.getPath())).collect(toSet());
    return block.getRowCount() <= Integer.MAX_VALUE
        && columns.stream().allMatch(column -> column.getMaxRepetitionLevel() == 0)
        && block.getColumns().stream()
            .allMatch(
                chunk ->
                    !read.contains(chunk.getPath()) || chunk.getOffsetIndexReference() != null);
  }

  private @Nullable PageReadStore read(Pages all, BitSet round) throws IOException {
    if (seeksAreSlow && runsIn(round) > MAX_SLOW_RUNS) {
      round.set(round.nextSetBit(0), round.length());
    }
    // Filling gaps has read some pages before their turn.
    round.andNot(pagesRead);
    pagesRead.or(round);
    if (round.isEmpty()) {
      return null;
    }
    if (round.cardinality() == all.zones.size()) {
      return readRowGroup(rowGroup);
    }
    RowRanges rows = all.rowsOf(round);
    return new AlignedPages(readFilteredRowGroup(rowGroup, rows), rows);
  }

  private static long runsIn(BitSet pages) {
    return pages.stream().filter(page -> !pages.get(page + 1)).count();
  }
}
