package io.hivetopn.plan.audit;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.demand.KeptRows;
import io.hivetopn.plan.edit.Edit;
import io.hivetopn.plan.edit.Note;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import java.util.List;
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
      Operator<ReduceSinkDesc> sink, Outcome<KeptRows> needed, List<Edit> ours) {
    ReduceSinkDesc desc = sink.getConf();
    if (desc.getTopN() < 0) {
      return Optional.empty();
    }
    boolean isReplaced = ours.stream().anyMatch(edit -> edit.prunes(sink));
    String reason = isReplaced ? Reason.SUPERSEDED.text() : fault(desc, needed);
    Runnable remove =
        () -> {
          desc.setTopN(-1);
          desc.setPTFReduceSink(false);
        };
    return reason == null
        ? Optional.empty()
        : Audit.edit(
            sink,
            isReplaced ? Note.Topic.REPLACED : Note.Topic.REMOVED,
            "Hive's TopN hash of " + desc.getTopN(),
            reason,
            remove);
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
