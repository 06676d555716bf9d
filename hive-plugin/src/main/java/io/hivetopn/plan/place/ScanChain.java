package io.hivetopn.plan.place;

import static java.util.Objects.requireNonNull;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.demand.ColumnLineage;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.spec.FileFormat;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.plan.VectorPartitionDesc.VectorMapOperatorReadType;
import org.jspecify.annotations.Nullable;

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

  /** From the consumer's parent back to the scan. */
  private final List<Operator<?>> operators;

  private ScanChain(MapWork work, List<Operator<?>> operators, List<ExprNodeDesc> expressions) {
    this.work = work;
    this.operators = operators;
    scanOperator = operators.get(operators.size() - 1);
    hasFilter = operators.stream().anyMatch(operator -> operator.getConf() instanceof FilterDesc);
    this.expressions = expressions;
    scan = (TableScanDesc) scanOperator.getConf();
  }

  /** For a stage of a map vertex. */
  static Outcome<ScanChain> before(Stage stage, Vertex vertex) {
    List<Operator<?>> operators = new ArrayList<>();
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
      operators.add(operator);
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
    return Outcome.of(new ScanChain(work, operators, expressions));
  }

  Collection<PartitionDesc> partitions() {
    return Getters.partitions(work).values();
  }

  /** The table's column that an expression of the consumer is, unchanged; or null. */
  @Nullable ExprNodeColumnDesc columnOf(ExprNodeDesc key) {
    ExprNodeDesc source = key;
    for (Operator<?> operator : operators.subList(0, operators.size() - 1)) {
      source = source == null ? null : ColumnLineage.onInput(source, operator, 0);
    }
    return source instanceof ExprNodeColumnDesc && source.getTypeInfo().equals(key.getTypeInfo())
        ? (ExprNodeColumnDesc) source
        : null;
  }

  /** Whether the files may hold rows that have been deleted. */
  boolean hasDeletes() {
    return scan.isTranscationalTable() && AcidUtils.isFullAcidTable(scan.getTableMetadata());
  }

  /** Whether the readers of ORC and Parquet fill the vertex's batches themselves. */
  boolean filesAreReadInBatches() {
    return work.getVectorMode()
        && partitions().stream()
            .filter(partition -> FileFormat.of(partition) != null)
            .map(PartitionDesc::getVectorPartitionDesc)
            .allMatch(
                vector ->
                    vector != null
                        && vector.getVectorMapOperatorReadType()
                            == VectorMapOperatorReadType.VECTORIZED_INPUT_FILE_FORMAT);
  }
}
