package io.hivetopn.plan;

import io.hivetopn.compat.Getters;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.PTFDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;

/** Undoes the bounds that Hive sets on a sink, a window or a limit, unless they are proved safe. */
final class HiveBounds {
  private static final int OFF = -1;

  private HiveBounds() {}

  /** For a sink that stays Hive's own. */
  static void auditSink(
      Operator<ReduceSinkDesc> sink, Outcome<KeptRows> needed, List<Runnable> edits) {
    if (sink.getConf().getTopN() >= 0 && !heapIsSafe(sink.getConf(), needed)) {
      edits.add(() -> turnHeapOff(sink.getConf()));
    }
  }

  static void turnHeapOff(ReduceSinkDesc sink) {
    sink.setTopN(OFF);
    sink.setPTFReduceSink(false);
  }

  /** A window stops after the first row of a partition whose rank reaches its limit. */
  static void auditWindow(Operator<?> operator, List<Runnable> edits) {
    WindowTableFunctionDef window =
        (WindowTableFunctionDef) ((PTFDesc) operator.getConf()).getFuncDef();
    if (window.getRankLimit() == OFF) {
      return;
    }
    // Pruning of unused columns can remove the function that the limit was meant for.
    List<WindowFunctionDef> functions = window.getWindowFunctions();
    int index = window.getRankLimitFunction();
    if (index >= functions.size()
        || WindowFunctions.policyOf(functions.get(index)) == null
        || RankFilters.highestRankKept(operator, functions.get(index)) >= window.getRankLimit()) {
      edits.add(() -> window.setRankLimit(OFF));
    }
  }

  /** Where limit and offset overflow together, Hive returns no row. */
  static void auditLimit(LimitDesc limit, List<Runnable> edits) {
    if (LimitRule.rowsRead(limit) > Integer.MAX_VALUE) {
      edits.add(() -> limit.setLimit(Integer.MAX_VALUE - LimitRule.offset(limit)));
    }
  }

  /** Hive's heap ranks by the whole key, and counts distinct keys only before an aggregation. */
  private static boolean heapIsSafe(ReduceSinkDesc sink, Outcome<KeptRows> needed) {
    if (sink.isPTFReduceSink()) {
      return false; // It tells partitions apart by their hash.
    }
    if (sink.isMapGroupBy() && Getters.keys(sink).isEmpty()) {
      return true; // All rows tie, and all are sent.
    }
    if (!needed.isProved()) {
      return false;
    }
    KeptRows kept = needed.get();
    int rankedKeys =
        sink.getDistinctColumnIndices().isEmpty()
            ? Getters.keys(sink).size()
            : sink.getNumDistributionKeys();
    return kept.demand().partition.isEmpty()
        && kept.partition.size() + kept.order.size() == rankedKeys
        && sink.getTopN() >= kept.bound.k()
        && (sink.isMapGroupBy() || !kept.bound.policy().keepsTies());
  }
}
