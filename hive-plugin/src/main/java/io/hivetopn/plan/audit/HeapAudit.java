package io.hivetopn.plan.audit;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.demand.KeptRows;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.rewrite.Coverage;
import io.hivetopn.plan.rewrite.Edit;
import io.hivetopn.plan.rewrite.Note;
import io.hivetopn.plan.rewrite.RemoveHeap;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.jspecify.annotations.Nullable;

/**
 * Judges the heap that Hive gives a sink for a limit or a rank above 128.
 *
 * <pre>
 * SELECT * FROM sales ORDER BY price LIMIT 200
 * </pre>
 *
 * <p>The heap ranks by the sink's whole key. It counts distinct keys before an aggregation, and
 * otherwise rows.
 */
final class HeapAudit {
  private HeapAudit() {}

  static Optional<Edit> of(
      Operator<ReduceSinkDesc> sink, Outcome<KeptRows> needed, Coverage coverage) {
    if (sink.getConf().getTopN() < 0) {
      return Optional.empty();
    }
    if (coverage.sinks.contains(sink)) {
      return Optional.of(new RemoveHeap(sink, Note.Topic.REPLACED, Reason.SUPERSEDED.text()));
    }
    return Optional.ofNullable(fault(sink.getConf(), needed))
        .map(fault -> new RemoveHeap(sink, Note.Topic.REMOVED, fault));
  }

  /** Why the heap could lose a row of the answer, or null if it cannot. */
  private static @Nullable String fault(ReduceSinkDesc sink, Outcome<KeptRows> needed) {
    if (sink.isMapGroupBy() && Getters.keys(sink).isEmpty() && !sink.isPTFReduceSink()) {
      return null; // All rows tie, and all are sent.
    }
    if (!needed.isProved()) {
      return Reason.NO_BOUND.text(needed.reason());
    }
    if (sink.isPTFReduceSink()) {
      return Reason.HASHED_GROUPS.text();
    }
    KeptRows kept = needed.get();
    if (!kept.demand().group.isEmpty()) {
      return Reason.OTHER_KEYS.text();
    }
    if (sink.getTopN() < kept.bound.k()) {
      return Reason.KEEPS_TOO_FEW.text(kept.bound);
    }
    int rankedKeys =
        sink.getDistinctColumnIndices().isEmpty()
            ? Getters.keys(sink).size()
            : sink.getNumDistributionKeys();
    boolean splitsTies =
        kept.group.size() + kept.order.size() != rankedKeys
            || (kept.bound.policy().keepsTies() && !sink.isMapGroupBy());
    return splitsTies ? Reason.SPLITS_TIES.text() : null;
  }
}
