package io.hivetopn.cutoff;

import io.hivetopn.store.CarriedCutoffs;
import io.hivetopn.store.GroupCutoffs;
import io.hivetopn.store.GroupKey;
import io.hivetopn.store.Slice;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The cutoffs of one operator in one attempt at a task. A limit has one, which any thread may test
 * and tighten. A window has one for each group, and those stay in its store's table.
 */
public final class TaskCutoffs {
  final @Nullable QueryCutoffs query;
  private final DynamicCutoff cutoff;
  private final AtomicLong rowsSkippedInScan = new AtomicLong();
  private final AtomicLong rowsScanned = new AtomicLong();

  /** By the filter that these cutoffs are fed back to, which runs on their operator's thread. */
  private long rowsSkippedInFilter;

  /** For {@link #excludes}, on that thread too: the cutoff as of a version, and a view to reuse. */
  private @Nullable Cutoff ofAll;

  private long version;
  private final Slice view = new Slice();

  /** The one thread that may read {@link #groups}, since it is the one that changes them. */
  private volatile @Nullable Thread owner;

  private GroupCutoffs groups = OneGroup.NO_CUTOFF;
  private volatile boolean isClosed;

  TaskCutoffs(@Nullable QueryCutoffs query) {
    this.query = query;
    cutoff = new DynamicCutoff(query == null ? null : query.cutoff);
  }

  /** Where all rows are of one group. */
  public DynamicCutoff cutoff() {
    return cutoff;
  }

  /** Lets this thread's predicates use the cutoffs of a store that only this thread changes. */
  public void share(GroupCutoffs store) {
    groups = store;
    owner = Thread.currentThread();
  }

  /** None before the sink has started, and none on another thread. */
  GroupCutoffs groups() {
    return Thread.currentThread().equals(owner) ? groups : OneGroup.NO_CUTOFF;
  }

  /** Tests a row by its serialized keys. It may lack the last order columns. */
  public boolean excludes(GroupKey group, Slice order) {
    if (cutoff.version() != version) {
      version = cutoff.version();
      ofAll = cutoff.current();
    }
    if (ofAll != null) {
      return ofAll.excludes(order);
    }
    GroupCutoffs table = groups();
    int found = table.find(group);
    return table.viewCutoff(found, view)
        && Cutoff.excludes(
            view.bytes(), view.from(), view.length(), !table.excludesEqual(found), order);
  }

  /** Whether other tasks may use this one's cutoffs. */
  public boolean areCarried() {
    return query != null;
  }

  /** The groups' cutoffs that an earlier task left, if no other has taken them. */
  public @Nullable CarriedCutoffs takeCarriedGroups() {
    return query == null ? null : query.idleGroups.poll();
  }

  /** Leaves the groups' cutoffs for a later task, if they {@link #areCarried}. */
  public void carryGroups(CarriedCutoffs carried) {
    if (query != null) {
      query.idleGroups.add(carried);
    }
  }

  public void countSkippedInScan(long rows) {
    rowsSkippedInScan.addAndGet(rows);
  }

  public void countScanned(long rows) {
    rowsScanned.addAndGet(rows);
  }

  /** The rows of the zones that the task's readers have chosen so far. */
  public long rowsScanned() {
    return rowsScanned.get();
  }

  public long rowsSkippedInScan() {
    return rowsSkippedInScan.get();
  }

  public void countSkippedInFilter(int rows) {
    rowsSkippedInFilter += rows;
  }

  /** The rows that these cutoffs have kept from their own operator. */
  public long rowsSkipped() {
    return rowsSkippedInScan() + rowsSkippedInFilter;
  }

  /** The operator has ended, and its table of groups may be another task's from now on. */
  public void close() {
    share(OneGroup.NO_CUTOFF);
    isClosed = true;
  }

  boolean isClosed() {
    return isClosed;
  }
}
