package io.hivetopn.filter;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.hivetopn.cutoff.Counting;
import io.hivetopn.plan.demand.Demand;
import io.hivetopn.plan.demand.SortKey;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.stage.Stage;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorReduceSinkOperator;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * A Top-N filter that counts its own keys. It stands where a demand is proved that no sink of ours
 * can meet as early: before a hash aggregation, and before a sink that sorts by something else, as
 * for a join.
 */
final class Filter {
  final Stage stage;
  final Demand demand;
  final FilterSpec.Source source;

  private Filter(Stage stage, Demand demand) {
    this.stage = stage;
    this.demand = demand;
    if (!demand.counted.isEmpty()) {
      source = FilterSpec.Source.BEST_OF_EACH_GROUP;
    } else if (isDecodedLater(stage)) {
      source = FilterSpec.Source.OWN_ASCII_KEYS;
    } else {
      source = FilterSpec.Source.OWN_KEYS;
    }
  }

  /** Null if the filter could not read the keys, or would drop nothing. */
  static @Nullable Filter before(Operator<?> operator, Demand demand) {
    // A filter names the groups that it counts as it does those of a window.
    List<SortKey> group =
        (demand.counted.isEmpty() ? demand.group : demand.counted)
            .stream()
                .filter(key -> !Expressions.isConstant(key))
                .map(key -> SortKey.of(key, false, false))
                .collect(toList());
    Stage stage = Stage.filterBefore(operator, group, demand.order);
    if (stage == null || (stage.order.isEmpty() && demand.bound.policy().keepsTies())) {
      return null;
    }
    return new Filter(
        stage, demand.onPrefix(stage.order.size(), Outcome.refused(Reason.OTHER_ORDER)).get());
  }

  /** Of the rows that reach it. It passes some keys uncounted, or counts only a group's best. */
  Counting counting() {
    return Counting.EVERY_ROW.unless(source != FilterSpec.Source.OWN_KEYS);
  }

  /**
   * What earlier stages must read to use its cutoffs. They can do without the groups that it only
   * counts.
   */
  Stage asSource() {
    return demand.counted.isEmpty()
        ? stage
        : requireNonNull(Stage.filterBefore(stage.operator, emptyList(), stage.order));
  }

  /** Hive's slow vector sink decodes a char or varchar, so that invalid UTF-8 sorts elsewhere. */
  private static boolean isDecodedLater(Stage stage) {
    return stage.keyExpressions().stream()
            .anyMatch(key -> key.getTypeInfo() instanceof BaseCharTypeInfo)
        && feedsSlowSink(stage.operator);
  }

  private static boolean feedsSlowSink(Operator<?> operator) {
    return operator.getIsReduceSink()
        ? operator instanceof VectorReduceSinkOperator
        : operator.getChildOperators().stream().anyMatch(Filter::feedsSlowSink);
  }
}
