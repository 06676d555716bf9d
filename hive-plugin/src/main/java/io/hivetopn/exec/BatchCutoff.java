package io.hivetopn.exec;

import io.hivetopn.core.Cutoffs;
import io.hivetopn.core.PartitionKey;
import io.hivetopn.core.Slice;
import io.hivetopn.core.TiePolicy;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Drops the rows of a batch that their partition's cutoff excludes, on the columns as they are.
 *
 * <p>Most rows end at one comparison of two longs, the prefixes of the first order column. Where
 * those tie, the row's columns are compared in turn with the cutoff's serialized bytes.
 */
final class BatchCutoff {
  private final Cutoffs cutoffs;
  private final PartitionColumns partitionColumns;
  private final KeyColumn[] orderColumns;
  private final boolean isWholeOrder;
  private final boolean selectsWithinBatch;
  private final Slice cutoff = new Slice();

  private ColumnVector[] vectors = {};
  private int[] everyRow = {};
  private int[] partitions = {};
  private long[] sortedPrefixes = {};

  /** A bound that is known from elsewhere than the store. A row that equals it survives. */
  private long worstPrefix = Long.MAX_VALUE;

  /** By row. All zero if there is no order column. */
  private long[] prefixes = {};

  /**
   * @param isWholeOrder whether no order column is missing from the end of {@code orderColumns}
   * @param allRowsCount whether every survivor will count towards k, so that rows of one batch may
   *     exclude each other
   */
  BatchCutoff(
      Cutoffs cutoffs,
      PartitionColumns partitionColumns,
      KeyColumn[] orderColumns,
      boolean isWholeOrder,
      boolean allRowsCount) {
    this.cutoffs = cutoffs;
    this.partitionColumns = partitionColumns;
    this.orderColumns = orderColumns;
    this.isWholeOrder = isWholeOrder;
    selectsWithinBatch = allRowsCount && cutoffs.bound().policy() != TiePolicy.DISTINCT_KEYS;
  }

  /**
   * Writes the rows that can survive to {@code survivors}, in order, and returns their number.
   *
   * @param selected the rows to look at, or null for the first {@code size}
   * @param survivors as long as the batch can be; may be {@code selected} itself
   */
  int narrow(ColumnVector[] vectors, int @Nullable [] selected, int size, int[] survivors) {
    if (size == 0 || cutoffs.bound().k() == 0) {
      return 0;
    }
    this.vectors = vectors;
    ensureCapacity(survivors.length);
    int[] rows = selected == null ? everyRow : selected;
    if (orderColumns.length > 0) {
      orderColumns[0].prefixes(vectors, rows, size, prefixes);
    }
    return partitionColumns.areConstant(vectors)
        ? narrowOnePartition(rows, size, survivors)
        : narrowManyPartitions(rows, size, survivors);
  }

  /** An integer is its own prefix. */
  void dropIntegersWorseThan(long value) {
    worstPrefix = orderColumns[0].direction.descending ? ~value : value;
  }

  /** Of a row of the last batch. */
  long prefix(int row) {
    return prefixes[row];
  }

  /** Of a row of the last batch. */
  void readPartition(int row, PartitionKey into) {
    partitionColumns.read(vectors, row, into);
  }

  private int narrowOnePartition(int[] rows, int size, int[] survivors) {
    int partition = partitionColumns.find(cutoffs, vectors, rows[0]);
    long cutoffPrefix = cutoffs.cutoffPrefix(partition);
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (prefixes[rows[i]] <= worstPrefix && survives(rows[i], partition, cutoffPrefix)) {
        survivors[kept++] = rows[i];
      }
    }
    // Below twice k, sorting costs more than serializing the rows that it would save.
    return selectsWithinBatch && kept / 2 >= cutoffs.bound().k() ? keepBest(survivors, kept) : kept;
  }

  private int narrowManyPartitions(int[] rows, int size, int[] survivors) {
    partitionColumns.findAll(cutoffs, vectors, rows, size, partitions);
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (survives(rows[i], partitions[i], cutoffs.cutoffPrefix(partitions[i]))) {
        survivors[kept++] = rows[i];
      }
    }
    return kept;
  }

  private boolean survives(int row, int partition, long cutoffPrefix) {
    long prefix = prefixes[row];
    return prefix <= cutoffPrefix && (prefix < cutoffPrefix || survivesTie(row, partition));
  }

  private boolean survivesTie(int row, int partition) {
    if (!cutoffs.viewCutoff(partition, cutoff)) {
      return true;
    }
    for (KeyColumn column : orderColumns) {
      int order = column.compare(vectors, row, cutoff);
      if (order != 0) {
        return order < 0;
      }
    }
    return !(isWholeOrder && cutoffs.excludesEqual(partition));
  }

  /**
   * Drops the rows that k others of the batch beat. This is for input sorted the wrong way, where
   * every row beats the cutoff, and there the sort takes linear time.
   */
  private int keepBest(int[] rows, int size) {
    for (int i = 0; i < size; i++) {
      sortedPrefixes[i] = prefixes[rows[i]];
    }
    Arrays.sort(sortedPrefixes, 0, size);
    long worstKept = sortedPrefixes[cutoffs.bound().k() - 1];
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (prefixes[rows[i]] <= worstKept) {
        rows[kept++] = rows[i];
      }
    }
    return kept;
  }

  private void ensureCapacity(int rows) {
    if (prefixes.length < rows) {
      prefixes = new long[rows];
      sortedPrefixes = new long[rows];
      partitions = new int[rows];
      everyRow = new int[rows];
      Arrays.setAll(everyRow, row -> row);
    }
  }
}
