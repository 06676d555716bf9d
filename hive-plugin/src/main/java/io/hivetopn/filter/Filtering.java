package io.hivetopn.filter;

import io.hivetopn.cutoff.CutoffRegistry;
import io.hivetopn.cutoff.TaskCutoffs;
import io.hivetopn.key.KeyWriter;
import io.hivetopn.store.RowKey;
import io.hivetopn.store.Slice;
import io.hivetopn.store.TiePolicy;
import io.hivetopn.task.BackOff;
import io.hivetopn.task.Counter;
import io.hivetopn.task.Specs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.LateralViewForwardDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One filter's work in one task: the keys that it counts, and when to back off. Subclasses read the
 * keys of rows or of batches.
 *
 * <p>A filter holds no row. It drops one once k better rows have passed, so of n rows in random
 * order some k ln(n / k) pass, and of rows that come worst first, all.
 */
abstract class Filtering implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Filtering.class);

  /** What follows a filter costs many times its test, so dropping a fifth of the rows pays. */
  private static final double MAX_KEPT_SHARE = 0.8;

  /**
   * Where a survivor is looked up twice at about the same cost: by the stage that feeds its cutoffs
   * back, or by an aggregation with so few groups that most rows are of the first k.
   */
  private static final double MAX_KEPT_SHARE_IF_CHEAP = 0.5;

  private static final int MIN_TRIAL_ROWS = 1 << 12;

  /** Counting a row can cost five times as much as aggregating it, so trials are short and rare. */
  private static final int MIN_TRIAL_ROWS_BEFORE_AGGREGATION = 1 << 10;

  private static final int LONGEST_PAUSE = 1 << 10;

  /** Such a filter cannot drop a row until the later stage has found its cutoffs. */
  private static final int TRIAL_ROWS_FED_BACK = 1 << 15;

  /** Of a group's first 4k rows in random order, some 60% pass. Of fewer, too many would. */
  private static final int TRIAL_ROWS_PER_KEY = 4;

  /** A lateral view can cost less than a lookup among more keys, which misses the cache. */
  private static final int MAX_KEYS_BEFORE_LATERAL_VIEW = 1 << 13;

  /** The same with a map join before the view. */
  private static final int MAX_KEYS_BEFORE_JOIN = 1 << 15;

  final FilterSpec spec;
  final TaskCutoffs cutoffs;
  final KeyWriter writer;
  final RowKey key = new RowKey();

  /** Null where the cutoffs are fed back from a later stage. */
  final @Nullable PassedKeys passed;

  private final boolean isBeforeAggregation;
  private final long maxKeys;
  private final BackOff backOff;
  private final Map<String, LongWritable> counters;
  private final Slice order = new Slice();

  private long rowsKept;
  private long rowsDropped;
  private long rowsBypassed;

  /** As far as the back-off has been told. */
  private long rowsSkipped;

  private long flushes;

  Filtering(Operator<?> filter, String encodedSpec, Map<String, LongWritable> counters) {

    isBeforeAggregation = feeds(filter, GroupByDesc.class);
    if (feeds(filter, LateralViewForwardDesc.class)) {
      maxKeys = MAX_KEYS_BEFORE_LATERAL_VIEW;
    } else {
      maxKeys = feeds(filter, MapJoinDesc.class) ? MAX_KEYS_BEFORE_JOIN : Long.MAX_VALUE;
    }
    spec = Specs.read(encodedSpec, FilterSpec.class);
    this.counters = spec.share.counters(counters);
    cutoffs = CutoffRegistry.find(spec.id, filter.getConfiguration());
    writer = new KeyWriter(spec.keys, spec.bound.policy());
    long budget = spec.share.bytesFor(filter.getConf());
    if (spec.source == FilterSpec.Source.FED_BACK) {
      passed = null;
    } else if (spec.source == FilterSpec.Source.BEST_OF_EACH_GROUP) {
      passed = new BestOfEachGroup(spec.bound.k(), budget, cutoffs);
    } else {
      passed = new BestKeys(spec.bound, budget, !spec.keys.group.isEmpty(), cutoffs);
    }
    boolean countsKeysOfOneGroup =
        spec.bound.policy() == TiePolicy.DISTINCT_KEYS && spec.testedKeys().group.isEmpty();
    backOff =
        new BackOff(
            passed == null || countsKeysOfOneGroup ? MAX_KEPT_SHARE_IF_CHEAP : MAX_KEPT_SHARE,
            LONGEST_PAUSE);
  }

  private static boolean feeds(Operator<?> filter, Class<?> kind) {
    return filter.getChildOperators().stream().map(Operator::getConf).anyMatch(kind::isInstance);
  }

  /** Whether the next rows are to pass untested. */
  final boolean bypasses(int rows) {
    long skipped = passed == null ? 0 : cutoffs.rowsSkipped() - rowsSkipped;
    rowsSkipped += skipped;
    if (backOff.passes(rows)) {
      rowsBypassed += rows;
      return true;
    }
    // What earlier stages dropped is this filter's merit too: it found the cutoffs.
    backOff.countTested(skipped);
    return false;
  }

  /** Counts the row that the writer holds, whose group has been set. */
  final void count(PassedKeys keys, long prefix) {
    if (writer.isAmbiguous()
        || (spec.source == FilterSpec.Source.OWN_ASCII_KEYS && !writer.hasOnlyAsciiChars())) {
      return;
    }
    writer.viewOrder(order);
    key.setBytes(order.bytes(), order.length());
    key.setOrder(0, order.length(), prefix);
    try {
      keys.count(key, writer);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Takes the outcome of testing some rows. */
  final void tested(int rows, int kept) {
    rowsKept += kept;
    rowsDropped += rows - kept;
    backOff.countTested(rows);
    if (passed == null) {
      cutoffs.countSkippedInFilter(rows - kept);
      if (backOff.rowsOnTrial() >= TRIAL_ROWS_FED_BACK) {
        backOff.judge(rowsKept);
      }
      return;
    }
    if (passed.keysNeeded() > maxKeys) {
      backOff.giveUp();
    }
    backOff.forecast(passed.groupsOpened());

    int minRows = isBeforeAggregation ? MIN_TRIAL_ROWS_BEFORE_AGGREGATION : MIN_TRIAL_ROWS;
    if (backOff.rowsOnTrial() >= minRows
        && (passed.flushes() > flushes || backOff.rowsOnTrial() >= trialRows(passed))) {
      flushes = passed.flushes();
      passed.endTrial();
      backOff.judge(rowsKept);
    }
  }

  /**
   * Groups that are still filling drop nothing, so a trial waits for them. It need not once many
   * rows have met full groups and hardly any was dropped: those come worst first, as in a log.
   */
  private long trialRows(PassedKeys keys) {
    double rowsToFill = (2.0 * spec.bound.k() - 1) * keys.groupsOpened();
    boolean comeWorstFirst =
        rowsKept > rowsToFill + MIN_TRIAL_ROWS && rowsDropped + rowsSkipped < rowsKept / 100;
    return comeWorstFirst ? 0 : TRIAL_ROWS_PER_KEY * keys.keysNeeded();
  }

  @Override
  public final void close() throws IOException {
    if (passed != null) {
      passed.finish();
      Counter.TOPN_SCAN_ROWS_SKIPPED.report(cutoffs.rowsSkippedInScan(), counters);
    }
    Counter.TOPN_FILTER_ROWS_DROPPED.report(rowsDropped, counters);
    if (isBeforeAggregation) {
      Counter.TOPN_FILTER_ROWS_AGGREGATED.report(rowsKept + rowsBypassed, counters);
    }
    LOG.info(
        "A Top-N filter has dropped {} rows, kept {} and passed {} untested",
        rowsDropped,
        rowsKept,
        rowsBypassed);
  }
}
