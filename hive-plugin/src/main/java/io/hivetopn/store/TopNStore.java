package io.hivetopn.store;

import static io.hivetopn.store.Arena.NONE;
import static io.hivetopn.store.Groups.ABSENT;

import java.io.IOException;

/**
 * Holds the best rows of any number of groups, as far as a {@link Bound} reaches.
 *
 * <p>A row that is no better than its group's cutoff costs one lookup and one comparison; any other
 * costs O(log k). Memory follows the rows held, up to half as many again as the bound keeps, and
 * never k: 32 bytes a row beside its key and value, and 50 to 100 for each of many groups, with no
 * object for either.
 *
 * <p>While the budget lasts, {@link #finish} sends exactly the top k of each group. When it runs
 * out, the store sends what it holds and goes on with the cutoffs alone; if that leaves too little
 * room, it forgets the groups as well. Either way more is sent, and never less.
 *
 * <p>A store that starts with carried cutoffs sends, of its top k, only what is no worse than
 * those.
 */
public final class TopNStore implements GroupCutoffs {
  /** Keeps a group's rows, of 32 bytes or more, below what its counts can hold. */
  private static final long MAX_BUDGET = 4L << 30;

  /** Leaves room in an int for a row's header and padding. */
  private static final int MAX_ROW_BYTES = 1 << 30;

  /** Outside the budget's books: this object, its parts, and the arenas' lists of freed blocks. */
  private static final int FIXED_BYTES = 832;

  /** Below these, the rows are in the cache anyway. See {@link DueGroups}. */
  private static final int MIN_ROWS_TO_WAIT = 32;

  private static final int MIN_GROUPS_TO_WAIT = 128;

  private final Bound bound;
  private final RowReceiver receiver;
  private final int pageBytes;
  private final Budget budget;
  private final Trimmer trimmer;
  private final DueGroups due = new DueGroups();

  private Rows rows;

  /**
   * A group's cutoff is its k-th key at its last trim. Until it has had k, it is a bare cutoff from
   * before the last flush or from an earlier task, or there is none.
   */
  private Groups groups;

  private long rowsSent;
  private long flushes;
  private long trims;
  private long groupsOpened;
  private long groupsForgotten;

  public TopNStore(Bound bound, long budgetBytes, RowReceiver receiver) {
    this.bound = bound;
    this.receiver = receiver;
    trimmer = new Trimmer(bound);
    long total = Math.min(budgetBytes, MAX_BUDGET);
    pageBytes = (int) Math.min(Arena.MAX_PAGE_BYTES, total / 16);
    // During a flush, one old page is alive beside the new one that its cutoffs move to.
    budget = new Budget(total - pageBytes - FIXED_BYTES);
    rows = new Rows(newArena());
    groups = new Groups(budget, newArena());
  }

  public TopNStore(CarriedCutoffs earlier, RowReceiver receiver) {
    this.receiver = receiver;
    bound = earlier.bound;
    trimmer = new Trimmer(bound);
    pageBytes = earlier.pageBytes;
    budget = earlier.budget;
    rows = earlier.rows;
    groups = earlier.groups;
  }

  /** Whether {@link #offer} would exclude the row; ask first if its value is costly to make. */
  public boolean excludes(RowKey key) {
    return excludes(groups.find(key.group), key);
  }

  /** Whether the row ties with its group's cutoff, and so could not tighten it. */
  public boolean tiesWithCutoff(RowKey key) {
    int cutoff = cutoff(groups.find(key.group));
    return cutoff != NONE && rows.compare(key, cutoff) == 0;
  }

  /** Decides a row's fate, and copies it if that is {@link Verdict#STORE}. May send other rows. */
  public Verdict offer(RowKey key, int hash, Slice value) throws IOException {
    int group = groups.find(key.group);
    if (excludes(group, key)) {
      return Verdict.EXCLUDE;
    }
    // A flush makes room for a quarter of the budget, so a larger row is not worth one.
    if ((long) key.length + value.length() > Math.min(budget.limit() / 4, MAX_ROW_BYTES)) {
      return Verdict.FORWARD;
    }
    if (tryStore(group, key, hash, value)) {
      return Verdict.STORE;
    }
    flushes++;
    flush(/* forNextTask= */ false);
    // The flush has trimmed every group, and may have moved this row's cutoff past it.
    if (excludes(key)) {
      return Verdict.EXCLUDE;
    }
    if (hasRoomForRows() && tryStore(groups.find(key.group), key, hash, value)) {
      return Verdict.STORE;
    }
    forgetGroups();
    return tryStore(ABSENT, key, hash, value) ? Verdict.STORE : Verdict.FORWARD;
  }

  /** Sends every row that is held, and leaves the store as new. */
  public void finish() throws IOException {
    trimAll();
    rows.drain(row -> sendUnlessBare(rows, row));
    startOver();
  }

  /** Sends every row that is held, and gives the cutoffs away. The store takes no more rows. */
  public CarriedCutoffs finishAndCarry() throws IOException {
    flush(/* forNextTask= */ true);
    if (!hasRoomForRows()) {
      rows.release();
      startOver();
    }
    return new CarriedCutoffs(bound, pageBytes, budget, rows, groups);
  }

  public long sizeInBytes() {
    return budget.used() + FIXED_BYTES;
  }

  /** The largest size so far, with both copies of whatever was growing. */
  public long peakSizeInBytes() {
    return budget.peak() + FIXED_BYTES + (flushes > 0 ? pageBytes : 0);
  }

  public long rowsSent() {
    return rowsSent;
  }

  /** How often memory ran out. */
  public long flushes() {
    return flushes;
  }

  /** Grows whenever a cutoff may have become tighter. */
  public long trims() {
    return trims;
  }

  /** How many rows were stored in a group that was not known. */
  public long groupsOpened() {
    return groupsOpened;
  }

  public long groupsForgotten() {
    return groupsForgotten;
  }

  @Override
  public int find(GroupKey key) {
    return groups.find(key);
  }

  @Override
  public void findAll(long[] words, int count, int[] found) {
    groups.findAll(words, count, found);
  }

  @Override
  public void findAll(GroupKey[] keys, int count, int[] found) {
    groups.findAll(keys, count, found);
  }

  @Override
  public long cutoffPrefix(int group) {
    return group == ABSENT ? Long.MAX_VALUE : groups.cutoffPrefix(group);
  }

  @Override
  public boolean viewCutoff(int group, Slice view) {
    int cutoff = cutoff(group);
    if (cutoff != NONE) {
      rows.viewOrder(cutoff, view);
    }
    return cutoff != NONE;
  }

  /**
   * A carried cutoff may come from a lost attempt at this very task, and be a row still to come.
   */
  @Override
  public boolean excludesEqual(int group) {
    return !bound.policy().keepsTies() && !rows.isCarried(groups.cutoff(group));
  }

  /** For tests: throws unless every invariant holds. Takes time in proportion to the rows held. */
  void checkIntegrity() throws IOException {
    new Integrity(bound, rows, groups).check(budget);
  }

  private boolean hasRoomForRows() {
    return budget.used() <= budget.limit() / 2;
  }

  private int cutoff(int group) {
    return group == ABSENT ? NONE : groups.cutoff(group);
  }

  private boolean excludes(int group, RowKey key) {
    int cutoff = cutoff(group);
    if (cutoff == NONE) {
      return bound.k() == 0;
    }
    long cutoffPrefix = groups.cutoffPrefix(group);
    if (key.prefix != cutoffPrefix) {
      return key.prefix > cutoffPrefix;
    }
    int order = rows.compare(key, cutoff);
    return order > 0 || (order == 0 && excludesEqual(group));
  }

  private boolean tryStore(int found, RowKey key, int hash, Slice value) {
    if (found == ABSENT) {
      trimDue();
    }
    int group = found == ABSENT ? groups.add(key.group) : found;
    int row = group == ABSENT ? NONE : rows.add(key, hash, value);
    if (row == NONE) {
      return false;
    }
    groupsOpened += found == ABSENT ? 1 : 0;
    rows.setNext(row, groups.list(group));
    groups.push(group, row);
    // Nothing can be dropped before the k-th row. Ties can make a list any length, and so the wait
    // between trims follows the length and not k.
    int sorted = groups.sortedRows(group);
    int newRows = groups.newRows(group);
    if (sorted < MIN_ROWS_TO_WAIT || groups.size() < MIN_GROUPS_TO_WAIT) {
      if (newRows >= (sorted == 0 ? bound.k() : sorted / 2)) {
        trim(group);
      }
    } else if ((newRows == sorted / 2 && due.add(group)) || newRows >= sorted) {
      trimDue();
    }
    return true;
  }

  private void trimDue() {
    if (!due.isEmpty()) {
      due.drain(groups, rows, this::trim);
    }
  }

  private void trim(int group) {
    int oldCutoff = groups.cutoff(group);
    boolean wasBare = oldCutoff != NONE && rows.isBareCutoff(oldCutoff);
    trims++;
    trimmer.trim(rows, groups.list(group), groups.newRows(group));
    groups.setSorted(group, trimmer.head, trimmer.size);
    if (trimmer.cutoff != NONE) {
      groups.setCutoff(group, trimmer.cutoff, rows.prefix(trimmer.cutoff));
      if (wasBare) {
        rows.free(oldCutoff);
      }
    }
  }

  /** Makes every cutoff as tight as the rows that are held allow. */
  public void trimAll() {
    trimDue();
    groups.forEach(
        group -> {
          if (groups.sortedRows(group) > 0 && groups.newRows(group) > 0) {
            trim(group);
          }
        });
  }

  /**
   * Sends the held rows and keeps the cutoffs. Counts start again from zero: a key that was sent
   * may come again, and would be counted twice.
   */
  private void flush(boolean forNextTask) throws IOException {
    trimAll();
    Rows old = rows;
    rows = new Rows(newArena());
    // The lists end here, so a cutoff's link is free to name its group, as a negative.
    groups.forEach(
        group -> {
          if (groups.cutoff(group) != NONE) {
            old.setNext(groups.cutoff(group), ~group);
          }
          groups.setSorted(group, NONE, 0);
          groups.setCutoff(group, NONE, Long.MAX_VALUE);
        });
    Slice order = new Slice();
    old.drain(
        row -> {
          sendUnlessBare(old, row);
          int group = ~old.next(row);
          old.viewOrder(row, order);
          if (group >= 0 && order.length() <= pageBytes / 2) {
            keepCutoff(group, old.prefix(row), order, forNextTask || old.isCarried(row));
          }
        });
  }

  private void keepCutoff(int group, long prefix, Slice order, boolean isCarried) {
    int cutoff = rows.addBareCutoff(prefix, order, isCarried);
    if (cutoff != NONE) {
      groups.setCutoff(group, cutoff, prefix);
    }
  }

  /**
   * Forgets all groups rather than the least useful: a busy one has its cutoff back after k rows,
   * which costs less than keeping score on every row. Only bare cutoffs may be held.
   */
  private void forgetGroups() {
    groupsForgotten += groups.size();
    rows.release();
    startOver();
  }

  private void startOver() {
    rows = new Rows(newArena());
    groups.release();
    groups = new Groups(budget, newArena());
  }

  private void sendUnlessBare(Rows from, int row) throws IOException {
    if (!from.isBareCutoff(row)) {
      from.send(row, receiver);
      rowsSent++;
    }
  }

  private Arena newArena() {
    return new Arena(budget, pageBytes);
  }
}
