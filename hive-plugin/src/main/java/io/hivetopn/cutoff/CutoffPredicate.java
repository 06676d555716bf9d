package io.hivetopn.cutoff;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;

import io.hivetopn.key.BatchKeys;
import io.hivetopn.key.GroupColumns;
import io.hivetopn.key.KeyColumn;
import io.hivetopn.key.KeySpec;
import io.hivetopn.store.Bound;
import io.hivetopn.store.GroupCutoffs;
import io.hivetopn.store.GroupKey;
import io.hivetopn.store.Slice;
import io.hivetopn.store.TiePolicy;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Tests rows against a task's cutoffs, on the columns as they are. For one thread.
 *
 * <p>Most rows end at one comparison of two longs, the prefixes of the first order column. Where
 * those tie, the row's columns are compared in turn with the cutoff's serialized bytes. Either side
 * may lack the last order columns: a reader has no computed key, and statistics bound only some.
 */
public final class CutoffPredicate {
  private final TaskCutoffs task;
  private final Bound bound;
  private final BatchKeys keys;
  private final GroupColumns groupColumns;
  private final KeyColumn[] orderColumns;
  private final boolean selectsWithinBatch;
  private final @Nullable BestOfBatch bestOfEachGroup;
  private final Slice cutoff = new Slice();

  /** Those that the last call found. Without groups, they are renewed when the version changes. */
  private GroupCutoffs cutoffs = OneGroup.NO_CUTOFF;

  private long version;

  private ColumnVector[] vectors = {};
  private int[] everyRow = {};
  private int[] groups = {};
  private long[] sortedPrefixes = {};

  /** By row. All zero if there is no order column. */
  private long[] prefixes = {};

  /**
   * A predicate on batches that hold these keys.
   *
   * @param counting of the survivors; if all count, the rows of one batch may exclude each other
   */
  public CutoffPredicate(TaskCutoffs task, Bound bound, BatchKeys keys, Counting counting) {
    this.task = task;
    this.bound = bound;
    this.keys = keys;
    groupColumns = new GroupColumns(keys.group);
    orderColumns = keys.order.stream().map(KeySpec::newColumn).toArray(KeyColumn[]::new);
    boolean countsRows =
        counting == Counting.EVERY_ROW && bound.policy() != TiePolicy.DISTINCT_KEYS;
    selectsWithinBatch = countsRows && !keys.canBeAmbiguous(bound.policy());
    // That tests only groups with a cutoff, and no group with an ambiguous key has one.
    boolean orderIsPlain = !new BatchKeys(emptyList(), keys.order).canBeAmbiguous(bound.policy());
    bestOfEachGroup =
        countsRows && orderIsPlain && !keys.group.isEmpty() ? new BestOfBatch(bound.k()) : null;
  }

  /**
   * Writes the rows that can survive to {@code survivors}, in order, and returns their number.
   *
   * @param selected the rows to look at, or null for the first {@code size}
   * @param survivors as long as the batch can be; may be {@code selected} itself
   */
  public int narrow(ColumnVector[] vectors, int @Nullable [] selected, int size, int[] survivors) {
    if (size == 0 || bound.k() == 0) {
      return 0;
    }
    renewCutoffs();
    this.vectors = vectors;
    ensureCapacity(survivors.length);
    int[] rows = selected == null ? everyRow : selected;
    if (orderColumns.length > 0) {
      orderColumns[0].prefixes(vectors, rows, size, prefixes);
    }
    return groupColumns.areConstant(vectors)
        ? narrowOneGroup(rows, size, survivors)
        : narrowManyGroups(rows, size, survivors);
  }

  /** Of a row of the last batch. */
  public long prefix(int row) {
    return prefixes[row];
  }

  /** Of a row of the last batch. */
  public void readGroup(int row, GroupKey into) {
    groupColumns.read(vectors, row, into);
  }

  private void renewCutoffs() {
    if (!keys.group.isEmpty()) {
      cutoffs = task.groups();
    } else if (task.cutoff().version() != version) {
      version = task.cutoff().version();
      Cutoff current = requireNonNull(task.cutoff().current());
      current.viewKey(cutoff);
      cutoffs =
          new OneGroup(
              current,
              orderColumns.length == 0 ? 0 : orderColumns[0].prefix(cutoff.bytes(), cutoff.from()));
    }
  }

  private int narrowOneGroup(int[] rows, int size, int[] survivors) {
    int group = groupColumns.find(cutoffs, vectors, rows[0]);
    long cutoffPrefix = cutoffs.cutoffPrefix(group);
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (survives(rows[i], group, cutoffPrefix)) {
        survivors[kept++] = rows[i];
      }
    }
    // Below twice k, sorting costs more than serializing the rows that it would save.
    return selectsWithinBatch && kept / 2 >= bound.k() ? keepBest(survivors, kept) : kept;
  }

  private int narrowManyGroups(int[] rows, int size, int[] survivors) {
    groupColumns.findAll(cutoffs, vectors, rows, size, groups);
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (survives(rows[i], groups[i], cutoffs.cutoffPrefix(groups[i]))) {
        groups[kept] = groups[i];
        survivors[kept++] = rows[i];
      }
    }
    return bestOfEachGroup != null && kept > size / 2 && kept / 2 >= bound.k()
        ? bestOfEachGroup.narrow(survivors, groups, kept, prefixes, cutoffs)
        : kept;
  }

  private boolean survives(int row, int group, long cutoffPrefix) {
    long prefix = prefixes[row];
    return prefix <= cutoffPrefix && (prefix < cutoffPrefix || survivesByColumns(row, group));
  }

  private boolean survivesByColumns(int row, int group) {
    if (!cutoffs.viewCutoff(group, cutoff)) {
      return true;
    }
    for (int i = 0; i < orderColumns.length && cutoff.length() > 0; i++) {
      int order = orderColumns[i].compare(vectors, row, cutoff);
      if (order != 0) {
        return order < 0;
      }
    }
    // Where the cutoff has columns left, the row may be better in one of those.
    return cutoff.length() > 0 || !cutoffs.excludesEqual(group);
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
    long worstKept = sortedPrefixes[bound.k() - 1];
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
      groups = new int[rows];
      everyRow = new int[rows];
      Arrays.setAll(everyRow, row -> row);
    }
  }
}
