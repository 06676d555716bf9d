package io.hivetopn.plan.stage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.hivetopn.compat.Getters;
import io.hivetopn.plan.Plan;
import io.hivetopn.plan.demand.ColumnLineage;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.FileFormat;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
import org.apache.hadoop.hive.ql.io.HiveInputFormat;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.plan.VectorPartitionDesc.VectorMapOperatorReadType;
import org.apache.hadoop.mapred.FileSplit;
import org.jspecify.annotations.Nullable;

/**
 * A map vertex's only scan, with just deterministic filters and projections before its one
 * consumer.
 *
 * <pre>
 * SELECT id, upper(name) FROM sales WHERE shop = 1 ORDER BY price LIMIT 10
 * </pre>
 */
public final class ScanChain {
  public final MapWork work;
  public final Operator<?> scanOperator;
  public final TableScanDesc scan;
  public final boolean hasFilter;

  /** The filters, the projections and the consumer's keys. */
  public final List<ExprNodeDesc> expressions;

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
  public static Outcome<ScanChain> before(Stage stage, Vertex vertex) {
    return before(stage.operator, stage.keyExpressions(), vertex);
  }

  /** For an operator of a map vertex, and what it computes from each row. */
  public static Outcome<ScanChain> before(
      Operator<?> consumer, List<ExprNodeDesc> keys, Vertex vertex) {
    List<Operator<?>> operators = new ArrayList<>();
    List<ExprNodeDesc> expressions = new ArrayList<>();
    Operator<?> operator = consumer;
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
    expressions.addAll(keys);
    return Outcome.of(new ScanChain(work, operators, expressions));
  }

  public Collection<PartitionDesc> partitions() {
    return Getters.partitions(work).values();
  }

  /** The one to sample, as the first and the last are often incomplete. There must be one. */
  public Map.Entry<Path, PartitionDesc> middlePartition() {
    List<Map.Entry<Path, PartitionDesc>> all = new ArrayList<>(Getters.partitions(work).entrySet());
    return all.get(all.size() / 2);
  }

  /** The whole of the {@link #middlePartition}'s largest file, if that has so many bytes. */
  public Optional<FileSplit> fileToSample(long minBytes, Configuration conf) throws IOException {
    Path folder = middlePartition().getKey();
    return Arrays.stream(
            folder.getFileSystem(conf).listStatus(folder, FileUtils.HIDDEN_FILES_PATH_FILTER))
        .filter(file -> file.isFile() && file.getLen() >= minBytes)
        .max(Comparator.comparingLong(FileStatus::getLen))
        .map(file -> new FileSplit(file.getPath(), 0, file.getLen(), new String[0]));
  }

  /** Those of the consumer's keys that are columns of the table, by their names there. */
  public Stream<String> columnsAmong(List<ExprNodeDesc> keys) {
    return keys.stream()
        .map(this::sourceOf)
        .filter(source -> source != null && Expressions.isColumn(source))
        .flatMap(Expressions::columns);
  }

  /** An expression of the consumer, restated on the table's columns; or null. */
  public @Nullable ExprNodeDesc sourceOf(ExprNodeDesc key) {
    ExprNodeDesc source = onScan(key, 0);
    return source != null && source.getTypeInfo().equals(key.getTypeInfo()) ? source : null;
  }

  /** The table's columns that these expressions of the consumer are made of. */
  public Set<String> columnsBehind(List<ExprNodeDesc> keys) {
    return columnsBehind(keys, 0);
  }

  /** The same, and those without which a filter or a projection on the way could not run. */
  public Set<String> columnsToRun(List<ExprNodeDesc> keys) {
    Set<String> columns = new HashSet<>(columnsBehind(keys));
    if (scan.getFilterExpr() != null) {
      Expressions.columns(scan.getFilterExpr()).forEach(columns::add);
    }
    for (int i = 0; i < operators.size(); i++) {
      Operator<?> operator = operators.get(i);
      List<ExprNodeDesc> evaluated = new ArrayList<>(Operators.computedBy(operator));
      if (operator.getConf() instanceof SelectDesc) {
        evaluated.removeIf(Expressions::isColumn);
      }
      columns.addAll(columnsBehind(evaluated, i + 1));
    }
    return columns;
  }

  private Set<String> columnsBehind(List<ExprNodeDesc> onOutput, int place) {
    return onOutput.stream()
        .map(expression -> onScan(expression, place))
        .flatMap(
            source ->
                source == null ? scan.getNeededColumns().stream() : Expressions.columns(source))
        .collect(toSet());
  }

  /** An expression on the output of the operator at a place, restated on the table; or null. */
  private @Nullable ExprNodeDesc onScan(ExprNodeDesc expression, int place) {
    ExprNodeDesc source = expression;
    for (Operator<?> operator : operators.subList(place, operators.size() - 1)) {
      source = source == null ? null : ColumnLineage.onInput(source, operator, 0);
    }
    return source;
  }

  /** Whether the files may hold rows that have been deleted. */
  public boolean hasDeletes() {
    // On Hive 3.1, the scan in a branch of a union has lost its table.
    return scan.isTranscationalTable()
        && (scan.getTableMetadata() == null || AcidUtils.isFullAcidTable(scan.getTableMetadata()));
  }

  /** Whether the readers of ORC and Parquet fill the vertex's batches themselves. */
  public boolean filesAreReadInBatches() {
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

  /** Refused unless input formats of ours can stand in for those of the table's partitions. */
  public Outcome<ScanChain> ifFormatIsReplaceable(Plan plan) {
    if (partitions().stream().allMatch(partition -> FileFormat.of(partition) == null)) {
      return Outcome.refused(partitions().isEmpty() ? Reason.NO_PARTITIONS : Reason.NO_STATISTICS);
    }
    return ifFormatMakesSplits(plan);
  }

  /** Refused unless Hive asks each partition's format for its splits, and only columns are read. */
  public Outcome<ScanChain> ifFormatMakesSplits(Plan plan) {
    // A scan that gathers statistics has one too, for the size of its rows.
    if (scan.isGatherStats()
        || (scan.getVirtualCols() != null && !scan.getVirtualCols().isEmpty())) {
      return Outcome.refused(Reason.VIRTUAL_COLUMN);
    }
    return combinesFiles(plan) || splitMaker(plan).equals(HiveInputFormat.class.getName())
        ? Outcome.of(this)
        : Outcome.refused(Reason.OTHER_SPLITS, splitMaker(plan));
  }

  /** Whether Hive makes the splits without asking each partition's format, as on MapReduce. */
  public boolean combinesFiles(Plan plan) {
    return !plan.isTez() && splitMaker(plan).equals(CombineHiveInputFormat.class.getName());
  }

  /** The input format of the whole vertex. */
  private String splitMaker(Plan plan) {
    if (work.isUseBucketizedHiveInputFormat()) {
      return "BucketizedHiveInputFormat";
    }
    return Objects.toString(
        work.getInputformat(),
        plan.conf.getTrimmed(plan.isTez() ? "hive.tez.input.format" : "hive.input.format", ""));
  }
}
