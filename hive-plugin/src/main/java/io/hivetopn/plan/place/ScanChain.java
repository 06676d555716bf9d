package io.hivetopn.plan.place;

import static java.util.Objects.requireNonNull;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;

/**
 * A map vertex's only scan, with just deterministic filters and projections before its one
 * consumer.
 *
 * <pre>
 * SELECT id, upper(name) FROM sales WHERE shop = 1 ORDER BY price LIMIT 10
 * </pre>
 */
final class ScanChain {
  final MapWork work;
  final Operator<?> scanOperator;
  final TableScanDesc scan;
  final boolean hasFilter;

  /** The filters, the projections and the consumer's keys. */
  final List<ExprNodeDesc> expressions;

  private ScanChain(
      MapWork work, Operator<?> scanOperator, boolean hasFilter, List<ExprNodeDesc> expressions) {
    this.work = work;
    this.scanOperator = scanOperator;
    this.hasFilter = hasFilter;
    this.expressions = expressions;
    scan = (TableScanDesc) scanOperator.getConf();
  }

  /** For a stage of a map vertex. */
  static Outcome<ScanChain> before(Stage stage, Vertex vertex) {
    boolean hasFilter = false;
    List<ExprNodeDesc> expressions = new ArrayList<>();
    Operator<?> operator = stage.operator;
    do {
      operator = requireNonNull(Operators.streamedParent(operator));
      if (!Operators.isRowByRow(operator) && !(operator.getConf() instanceof TableScanDesc)) {
        return Outcome.refused(Reason.BEFORE_THE_SHUFFLE, Operators.inSql(operator));
      }
      if (operator.getNumChild() != 1) {
        return Outcome.refused(Reason.SHARED_SCAN);
      }
      hasFilter |= operator.getConf() instanceof FilterDesc;
      expressions.addAll(Operators.computedBy(operator));
    } while (Operators.isRowByRow(operator));

    MapWork work = (MapWork) vertex.work;
    // One task would read both tables, and with one configuration.
    if (vertex.isMergeJoin() || Getters.scans(work).size() != 1) {
      return Outcome.refused(Reason.BEFORE_THE_SHUFFLE, "a join");
    }
    // With rows dropped before it, rand(7) would give the others different numbers.
    for (ExprNodeDesc expression : expressions) {
      String call = Expressions.unrepeatableCall(expression);
      if (call != null) {
        return Outcome.refused(Reason.NOT_DETERMINISTIC, call);
      }
    }
    expressions.addAll(stage.keyExpressions());
    return Outcome.of(new ScanChain(work, operator, hasFilter, expressions));
  }

  Collection<PartitionDesc> partitions() {
    return Getters.partitions(work).values();
  }
}
