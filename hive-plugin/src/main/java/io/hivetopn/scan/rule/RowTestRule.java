package io.hivetopn.scan.rule;

import static java.util.Arrays.asList;
import static java.util.Objects.requireNonNull;

import io.hivetopn.compat.Capability;
import io.hivetopn.key.BatchKeys;
import io.hivetopn.key.KeySpec;
import io.hivetopn.plan.Plan;
import io.hivetopn.plan.graph.FileFormat;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.stage.ScanChain;
import io.hivetopn.plan.stage.Stage;
import io.hivetopn.scan.RowTest;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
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
final class RowTestRule {
  /** ORC takes a filter's column for a path, in which other characters have a meaning. */
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");

  /** A site that has set either to false wants no filter inside ORC. */
  private static final List<String> ORC_SWITCHES =
      asList("orc.filter.plugin", "orc.filter.use.selected");

  private RowTestRule() {}

  /** For the stage at the end of the chain. */
  static Outcome<RowTest> testFor(Stage stage, ScanChain chain, Plan plan) {
    // A reader in row mode ignores the selection, and would pass on rows that it has not decoded.
    if (!stage.takesBatches()) {
      return Outcome.refused(Reason.ROW_MODE);
    }
    if (!plan.isTez()) {
      return Outcome.refused(Reason.NOT_TEZ);
    }
    if (chain.work.getLlapMode()) {
      return Outcome.refused(Reason.LLAP_READS);
    }
    return filterableBatch(chain, plan.conf)
        .then(batch -> testFor(requireNonNull(stage.keys), batch));
  }

  private static Outcome<VectorizedRowBatchCtx> filterableBatch(ScanChain chain, HiveConf conf) {
    if (!chain.partitions().stream().allMatch(each -> FileFormat.of(each) == FileFormat.ORC)
        || !chain.filesAreReadInBatches()) {
      return Outcome.refused(Reason.NOT_ORC);
    }
    if (!Capability.ORC_FILTERS.isPresent()) {
      return Outcome.refused(Reason.OLD_ORC);
    }
    // To find deleted rows, Hive takes the size of a batch for the number of rows that it has read.
    if (chain.hasDeletes()) {
      return Outcome.refused(Reason.TRANSACTIONAL);
    }
    for (String name : ORC_SWITCHES) {
      if (!conf.getBoolean(name, true)) {
        return Outcome.refused(Reason.SWITCHED_OFF, name);
      }
    }
    VectorizedRowBatchCtx batch = chain.work.getVectorizedRowBatchCtx();
    for (int column : chain.scan.getNeededColumnIDs()) {
      if (!(batch.getRowColumnTypeInfos()[column] instanceof PrimitiveTypeInfo)) {
        return Outcome.refused(Reason.COMPLEX_COLUMN, batch.getRowColumnNames()[column]);
      }
    }
    return Outcome.of(batch);
  }

  /**
   * A batch holds the table's stored columns, then its partition columns, then computed ones, which
   * the reader does not have. It needs all group keys, and the order keys up to any point.
   */
  private static Outcome<RowTest> testFor(BatchKeys keys, VectorizedRowBatchCtx batch) {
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
    return Outcome.of(new RowTest(inReader, storedKeys));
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
}
