package io.hivetopn.firstpass;

import static java.util.Objects.requireNonNull;

import io.hivetopn.plan.Options;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.stage.ScanChain;
import io.hivetopn.sketch.DistinctSketch;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ColStatistics;
import org.apache.hadoop.hive.ql.plan.Statistics;

/**
 * Whether Hive's estimates, or else the keys' size in a file, say that a first pass will save more
 * than it costs.
 */
final class FirstPassCosts {
  /** Below this, Hive's hash table is about as fast as a scan. */
  private static final long MIN_GROUPS = 100_000;

  private static final long MIN_GROUPS_PER_WINNER = 100;

  /** Aggregating a row of many groups costs about ten times as much as scanning it. */
  private static final long MAX_ROWS_SCANNED_PER_ROW_AGGREGATED = 5;

  private static final String FETCH_STATISTICS = "hive.stats.fetch.column.stats";

  private FirstPassCosts() {}

  static Outcome<ScanChain> ifItPays(
      TopGroups top, Operator<?> ranked, ScanChain chain, BooleanSupplier seemMany, HiveConf conf) {
    Statistics aggregated = requireNonNull(Operators.soleParent(top.aggregation)).getStatistics();
    if (top.isDistinctCount()
        && aggregated != null
        && aggregated.getNumRows() > DistinctSketch.maxRows(top.k)) {
      return Outcome.refused(Reason.TOO_MANY_FOR_BITMAPS, DistinctSketch.maxRows(top.k));
    }
    if (TextTables.isPlainText(chain)) {
      return !chain.hasFilter && TextTables.seemsToPay(chain, top, conf)
          ? Outcome.of(chain)
          : Outcome.refused(Reason.COSTLY_TEXT, Options.FIRST_PASS);
    }
    Statistics scanned = chain.scan.getStatistics();

    Statistics groups = ranked.getStatistics();
    if (scanned == null
        || aggregated == null
        || groups == null
        || !chain.columnsBehind(top.keys).stream().allMatch(name -> isMeasured(name, scanned))) {
      // The table's size is no guide: with few groups, even a pass that gives up at once costs
      // much.
      // Nor is it known how many rows a WHERE leaves.
      if (!chain.hasFilter && seemMany.getAsBoolean()) {
        return Outcome.of(chain);
      }
      String remedy =
          conf.getBoolean(FETCH_STATISTICS, false)
              ? "compute them with ANALYZE TABLE"
              : "SET " + FETCH_STATISTICS + "=true if it has them";
      return Outcome.refused(Reason.NO_ESTIMATE, remedy, Options.FIRST_PASS);
    }
    if (groups.getNumRows() < Math.max(MIN_GROUPS, MIN_GROUPS_PER_WINNER * top.k)) {
      return Outcome.refused(Reason.FEW_GROUPS, groups.getNumRows());
    }
    return aggregated.getNumRows() < scanned.getNumRows() / MAX_ROWS_SCANNED_PER_ROW_AGGREGATED
        ? Outcome.refused(Reason.COSTLY_SCAN)
        : Outcome.of(chain);
  }

  /** Of a column that was never analyzed, Hive makes up a number of distinct values. */
  private static boolean isMeasured(String column, Statistics table) {
    ColStatistics statistics = table.getColumnStatisticsFromColName(column);
    return statistics != null && !statistics.isEstimated();
  }
}
