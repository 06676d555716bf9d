package io.hivetopn.plan.audit;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.demand.ColumnNames;
import io.hivetopn.plan.demand.Demand;
import io.hivetopn.plan.demand.NarrowTypes;
import io.hivetopn.plan.demand.SortKey;
import io.hivetopn.plan.edit.Edit;
import io.hivetopn.plan.edit.Note;
import io.hivetopn.plan.edit.Splicing;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TopNKeyDesc;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/**
 * Judges Hive's Top N Key operator, which keeps the first n distinct keys of each group.
 *
 * <pre>
 * SELECT shop, sum(price) FROM sales GROUP BY shop ORDER BY shop LIMIT 10
 * </pre>
 *
 * has one before its hash aggregation. It stays only where it is proved safe and spares work that
 * no stage of ours does: on LLAP, say, or serializing each key in a sink in row mode. Hive 3.1 has
 * no such operator, and never uses this class.
 */
final class TopNKeyAudit {
  private final Operator<?> operator;
  private final ColumnNames names;
  private final TopNKeyDesc desc;
  private final List<ExprNodeDesc> keys;
  private final List<ExprNodeDesc> group;

  TopNKeyAudit(Operator<?> operator, ColumnNames names) {
    this.operator = operator;
    this.names = names;
    desc = (TopNKeyDesc) operator.getConf();
    keys = desc.getKeyColumns();
    group = desc.getPartitionKeyColumns();
  }

  Optional<Edit> edit(Vertex vertex, Outcome<Demand> demand, List<Edit> ours) {
    Predicate<Operator<?>> isGuarded = next -> ours.stream().anyMatch(edit -> edit.guards(next));
    Predicate<Operator<?>> isPruned = next -> ours.stream().anyMatch(edit -> edit.prunes(next));
    String fault =
        demand.isProved() ? faultOfBound(demand.get()) : Reason.NO_BOUND.text(demand.reason());
    if (fault != null) {
      return remove(vertex, Note.Topic.REMOVED, fault);
    }
    fault = faultOfKeys(demand.get());
    if (fault != null) {
      boolean isReplaced = onlyFeeds(isGuarded.or(isPruned), operator);
      return remove(vertex, isReplaced ? Note.Topic.REPLACED : Note.Topic.REMOVED, fault);
    }
    if (onlyFeeds(isGuarded, operator)) {
      return remove(vertex, Note.Topic.REPLACED, Reason.SUPERSEDED.text());
    }
    // It may give 0.0 and −0.0 a place each, where the reducer makes one group of them.
    int wider = desc.getTopN() + 1;
    return hasFloatingKey()
        ? Audit.edit(
            operator,
            Note.Topic.CHANGED,
            name() + " keeps one more",
            Reason.ZERO_TIES.text(),
            () -> desc.setTopN(wider))
        : Optional.empty();
  }

  private Optional<Edit> remove(Vertex vertex, Note.Topic topic, String reason) {
    Runnable remove =
        () -> {
          if (Splicing.canBypass(operator)) {
            Splicing.bypass(vertex, operator);
          } else {
            // It passes on the rows of every group that it has no room for.
            desc.setMaxNumberOfPartitions(0);
          }
        };
    return Audit.edit(operator, topic, name(), reason, remove);
  }

  private String name() {
    return "Hive's Top N Key of " + desc.getTopN();
  }

  /** Why the operator could misjudge a key, or null if it cannot. */
  private @Nullable String faultOfKeys(Demand demand) {
    String fault = operator instanceof VectorizationOperator ? faultOfVectors() : null;
    return fault == null ? faultOfTypes(demand) : fault;
  }

  /** Why the query may need more than the operator means to keep, or null if it cannot. */
  private @Nullable String faultOfBound(Demand demand) {
    if (demand.assumesSorted
        || !demand.counted.isEmpty()
        || !Expressions.groupAlike(group, demand.group)
        || !Expressions.groupAlike(group, keys.subList(0, group.size()))) {
      return Reason.OTHER_KEYS.text();
    }
    if (desc.getTopN() < demand.bound.k()) {
      return Reason.KEEPS_TOO_FEW.text(demand.bound);
    }
    List<SortKey> order =
        SortKey.effective(
            SortKey.listOf(keys, desc.getColumnSortOrder(), desc.getNullOrder()), group);
    int common = SortKey.commonPrefix(demand.order, order);
    // Fewer keys than the demand's only keep more rows.
    if (common == order.size()) {
      return null;
    }
    if (common < demand.order.size()) {
      return Reason.OTHER_KEYS.text();
    }
    // Under GROUP BY a, b ORDER BY a, its first n pairs need not be the n that the limit takes.
    return demand.bound.policy().keepsTies() ? Reason.SPLITS_TIES.text() : null;
  }

  private @Nullable String faultOfVectors() {
    // It reads a group key without ever computing it, and a short decimal has to be converted.
    if (group.stream()
        .anyMatch(
            key -> Expressions.isComputed(key) || key.getTypeInfo() instanceof DecimalTypeInfo)) {
      return Reason.UNREAD_GROUP_KEY.text();
    }
    for (ExprNodeDesc key : keys) {
      if (NarrowTypes.mayNotFit(key, operator)) {
        return Reason.NARROW_KEY.text(names.of(key, operator), key.getTypeString());
      }
    }
    return feedsSinkThatAltersKeys(operator) ? Reason.KEY_ALTERED_LATER.text() : null;
  }

  private @Nullable String faultOfTypes(Demand demand) {
    if (!keys.stream().allMatch(key -> key.getTypeInfo() instanceof PrimitiveTypeInfo)) {
      return Reason.COMPLEX_KEY.text();
    }
    // A row-mode reducer decodes text, so the byte FF and U+FFFD tie in rank(). This operator
    // compares bytes, and could drop one of the two.
    if (demand.findsPeers
        && demand.order.stream().anyMatch(key -> Expressions.isText(key.expression))) {
      return Reason.TEXT_TIES.text();
    }
    // A reducer may find (1, 0.0) and (1, −0.0) tied where this operator counts two keys. In row
    // mode it can be the other way round. Each value of the first key can cost a place that way,
    // so one more place is enough only for a single key.
    boolean tiesMatter = demand.bound.policy().keepsTies() || !group.isEmpty();
    boolean mayMiscount = tiesMatter || !(operator instanceof VectorizationOperator);
    return mayMiscount && keys.size() > 1 && hasFloatingKey() ? Reason.ZERO_TIES.text() : null;
  }

  /** Hive's slow vector sink computes its keys in row mode, and decodes a char or varchar. */
  private static boolean feedsSinkThatAltersKeys(Operator<?> from) {
    if (!from.getIsReduceSink()) {
      return from.getChildOperators().stream().anyMatch(TopNKeyAudit::feedsSinkThatAltersKeys);
    }
    return from instanceof VectorReduceSinkOperator
        && Getters.keys(Operators.asSink(from).getConf()).stream()
            .anyMatch(
                key ->
                    Expressions.isComputed(key) || key.getTypeInfo() instanceof BaseCharTypeInfo);
  }

  private boolean hasFloatingKey() {
    return keys.stream()
        .map(ExprNodeDesc::getTypeInfo)
        .anyMatch(
            type ->
                type.equals(TypeInfoFactory.doubleTypeInfo)
                    || type.equals(TypeInfoFactory.floatTypeInfo));
  }

  /** Whether all rows go to such operators, with nothing but keys computed on the way. */
  private boolean onlyFeeds(Predicate<Operator<?>> isCovered, Operator<?> from) {
    return from.getChildOperators().stream()
        .allMatch(
            child -> isCovered.test(child) || (isCheap(child) && onlyFeeds(isCovered, child)));
  }

  private boolean isCheap(Operator<?> child) {
    return (child.getConf() instanceof SelectDesc || Operators.isTopNKey(child))
        && Operators.computedBy(child).stream()
            .filter(Expressions::isComputed)
            .allMatch(column -> Expressions.contains(keys, column));
  }
}
