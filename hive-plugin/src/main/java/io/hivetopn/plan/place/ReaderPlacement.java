package io.hivetopn.plan.place;

import static java.util.Objects.requireNonNull;

import io.hivetopn.compat.OrcPlugins;
import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.key.BatchKeys;
import io.hivetopn.key.KeySpec;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.rewrite.FilterInReader;
import io.hivetopn.spec.ScanSpec;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.plan.VectorPartitionDesc.VectorMapOperatorReadType;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;

/**
 * Decides whether the ORC reader may apply the cutoffs of a sink or a filter.
 *
 * <pre>
 * SELECT * FROM sales_orc ORDER BY price LIMIT 10
 * </pre>
 *
 * then decodes {@code price} for every row, and the other columns only where it beats the cutoff.
 */
final class ReaderPlacement {
  /** ORC takes a filter's column for a path, in which other characters have a meaning. */
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");

  private final ScanChain chain;
  private final InputGuarantees input;
  private final boolean everyRowCountsLater;
  private final HiveConf conf;

  /**
   * For one scan.
   *
   * @param everyRowCountsLater whether each row that leaves the chain counts towards k
   */
  ReaderPlacement(ScanChain chain, boolean everyRowCountsLater, HiveConf conf) {
    this.chain = chain;
    this.everyRowCountsLater = everyRowCountsLater;
    this.conf = conf;
    input = new InputGuarantees(chain, conf);
  }

  /** For the stage at the end of the chain. */
  Outcome<ScanSpec> specFor(Stage stage, Bound bound, CutoffId id) {
    // A reader in row mode ignores the selection, and would pass on rows that it has not decoded.
    if (!stage.takesBatches()) {
      return Outcome.refused(Reason.ROW_MODE);
    }
    if (!conf.get("hive.execution.engine", "").equals("tez")) {
      return Outcome.refused(Reason.NOT_TEZ);
    }
    return filterableBatch().then(batch -> specFor(id, bound, requireNonNull(stage.keys), batch));
  }

  private Outcome<VectorizedRowBatchCtx> filterableBatch() {
    TableScanDesc scan = chain.scan;
    if (!input.readerShowsEveryRow.isProved()) {
      return input.readerShowsEveryRow.refusal();
    }
    if (chain.partitions().isEmpty()
        || !chain.partitions().stream().allMatch(ReaderPlacement::isPlainOrc)) {
      return Outcome.refused(Reason.NOT_ORC);
    }
    if (!OrcPlugins.exist()) {
      return Outcome.refused(Reason.OLD_ORC);
    }
    // To find deleted rows, Hive takes the size of a batch for the number of rows that it has read.
    if (scan.isTranscationalTable() && AcidUtils.isFullAcidTable(scan.getTableMetadata())) {
      return Outcome.refused(Reason.TRANSACTIONAL);
    }
    // A scan that gathers statistics has one too, for the size of its rows.
    if (scan.isGatherStats()
        || (scan.getVirtualCols() != null && !scan.getVirtualCols().isEmpty())) {
      return Outcome.refused(Reason.VIRTUAL_COLUMN);
    }
    for (String name : FilterInReader.ORC_SWITCHES) {
      if (!conf.getBoolean(name, true)) {
        return Outcome.refused(Reason.SWITCHED_OFF, name);
      }
    }
    VectorizedRowBatchCtx batch = chain.work.getVectorizedRowBatchCtx();
    for (int column : scan.getNeededColumnIDs()) {
      if (!(batch.getRowColumnTypeInfos()[column] instanceof PrimitiveTypeInfo)) {
        return Outcome.refused(Reason.COMPLEX_COLUMN, batch.getRowColumnNames()[column]);
      }
    }
    return Outcome.of(batch);
  }

  private static boolean isPlainOrc(PartitionDesc partition) {
    return partition.getInputFileFormatClass() == OrcInputFormat.class
        && !partition.getTableDesc().isNonNative()
        && partition.getVectorPartitionDesc() != null
        && partition.getVectorPartitionDesc().getVectorMapOperatorReadType()
            == VectorMapOperatorReadType.VECTORIZED_INPUT_FILE_FORMAT;
  }

  /**
   * A batch holds the table's stored columns, then its partition columns, then computed ones, which
   * the reader does not have. It needs all group keys, and the order keys up to any point.
   */
  private Outcome<ScanSpec> specFor(
      CutoffId id, Bound bound, BatchKeys keys, VectorizedRowBatchCtx batch) {
    List<KeySpec> all = keys.all();
    int needed = keys.group.size() + Math.min(1, keys.order.size());
    List<String> storedKeys = new ArrayList<>();
    int read = 0;
    for (; read < all.size(); read++) {
      Outcome<String> name = nameOf(all.get(read), batch);
      if (!name.isProved() && read < needed) {
        return name.refusal();
      }
      if (!name.isProved()) {
        break;
      }
      if (all.get(read).index < batch.getDataColumnCount()) {
        storedKeys.add(name.get());
      }
    }
    if (storedKeys.isEmpty()) {
      return Outcome.refused(Reason.NO_STORED_KEY);
    }
    BatchKeys inReader = new BatchKeys(keys.group, all.subList(keys.group.size(), read));
    boolean switchesPluginsOn = !conf.getBoolean("orc.filter.plugin", false);
    return Outcome.of(
        new ScanSpec(
            id, bound, inReader, storedKeys, trust(bound, inReader, batch), switchesPluginsOn));
  }

  /** The key's column, if the reader has it. */
  private static Outcome<String> nameOf(KeySpec key, VectorizedRowBatchCtx batch) {
    if (key.index >= batch.getDataColumnCount() + batch.getPartitionColumnCount()) {
      return Outcome.refused(Reason.COMPUTED_KEY);
    }
    String name = batch.getRowColumnNames()[key.index];
    return key.index >= batch.getDataColumnCount() || PLAIN_NAME.matcher(name).matches()
        ? Outcome.of(name)
        : Outcome.refused(Reason.ODD_COLUMN_NAME, name);
  }

  private ScanSpec.Trust trust(Bound bound, BatchKeys keys, VectorizedRowBatchCtx batch) {
    if (!everyRowCountsLater || !input.everyRowCounts()) {
      return ScanSpec.Trust.NONE;
    }
    // Statistics count rows, and cannot tell how many keys or groups those have.
    if (bound.policy() == TiePolicy.DISTINCT_KEYS || !keys.group.isEmpty()) {
      return ScanSpec.Trust.ROWS;
    }
    // CAST(id AS tinyint) is read from the column id, but is not in the order of its statistics.
    KeySpec first = keys.order.get(0);
    return first.index < batch.getDataColumnCount()
            && batch.getRowColumnTypeInfos()[first.index].equals(first.type)
        ? ScanSpec.Trust.STATISTICS
        : ScanSpec.Trust.ROWS;
  }
}
