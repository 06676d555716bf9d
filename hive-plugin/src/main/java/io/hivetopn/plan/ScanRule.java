package io.hivetopn.plan;

import io.hivetopn.compat.Features;
import io.hivetopn.compat.Getters;
import io.hivetopn.core.TiePolicy;
import io.hivetopn.scan.ScanSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.plan.VectorPartitionDesc.VectorMapOperatorReadType;
import org.apache.hadoop.hive.ql.plan.VectorReduceSinkDesc;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.jspecify.annotations.Nullable;

/** Decides whether the ORC reader may apply a sink's cutoffs, and tells it to. */
final class ScanRule {
  private static final String[] ORC_SWITCHES = {"orc.filter.plugin", "orc.filter.use.selected"};

  private ScanRule() {}

  static Outcome<ScanSpec> apply(
      Operator<ReduceSinkDesc> sink, KeptRows kept, ScanChain chain, HiveConf conf) {
    // A reader in row mode ignores the selection, and would pass on rows that it has not decoded.
    VectorReduceSinkDesc vectorDesc = Shells.nativeVectorDesc(sink);
    if (vectorDesc == null) {
      return Outcome.refused("the sink does not take whole vectorized batches");
    }
    String obstacle = obstacle(chain, conf);
    if (obstacle != null) {
      return Outcome.refused(obstacle);
    }
    int[] keyColumns = vectorDesc.getVectorReduceSinkInfo().getReduceSinkKeyColumnMap();
    return specFor(kept, keyColumns, chain.work.getVectorizedRowBatchCtx(), !chain.hasFilter);
  }

  /** On clones of the table's descriptor, which other scans of the table share. */
  static void enable(ScanSpec spec, MapWork work, List<Runnable> edits) {
    IdentityHashMap<TableDesc, TableDesc> clones = new IdentityHashMap<>();
    for (PartitionDesc partition : Getters.partitions(work).values()) {
      TableDesc table = clones.computeIfAbsent(partition.getTableDesc(), t -> filtered(t, spec));
      edits.add(() -> partition.setTableDesc(table));
    }
  }

  private static TableDesc filtered(TableDesc original, ScanSpec spec) {
    Map<String, String> properties = new HashMap<>();
    if (original.getJobProperties() != null) {
      properties.putAll(original.getJobProperties());
    }
    properties.putAll(spec.toProperties());
    for (String name : ORC_SWITCHES) {
      properties.put(name, "true");
    }
    TableDesc table = (TableDesc) original.clone();
    table.setJobProperties(properties);
    return table;
  }

  private static @Nullable String obstacle(ScanChain chain, HiveConf conf) {
    TableScanDesc scan = chain.scan;
    Collection<PartitionDesc> partitions = Getters.partitions(chain.work).values();
    if (partitions.isEmpty() || !partitions.stream().allMatch(ScanRule::isPlainOrc)) {
      return "the table is not all plain ORC";
    }
    if (!Features.orcHasFilterPlugins()) {
      return "this Hive's ORC is older than 1.8";
    }
    // The reader of deletes takes the size of a batch for the number of rows in the file.
    if (scan.isTranscationalTable() && AcidUtils.isFullAcidTable(scan.getTableMetadata())) {
      return "the table is transactional";
    }
    if (chain.isSampled()
        || scan.isGatherStats()
        || (scan.getVirtualCols() != null && !scan.getVirtualCols().isEmpty())) {
      return "the scan samples or counts its rows, or reads a virtual column";
    }
    for (String name : ORC_SWITCHES) {
      if (!conf.getBoolean(name, true)) {
        return name + " is set to false";
      }
    }
    VectorizedRowBatchCtx batch = chain.work.getVectorizedRowBatchCtx();
    for (int column : scan.getNeededColumnIDs()) {
      if (!(batch.getRowColumnTypeInfos()[column] instanceof PrimitiveTypeInfo)) {
        return "the scan reads a column of a complex type";
      }
    }
    return null;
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
   * the reader does not have. It needs all partition keys, and the order keys up to any point.
   */
  private static Outcome<ScanSpec> specFor(
      KeptRows kept, int[] keyColumns, VectorizedRowBatchCtx batch, boolean allRowsArrive) {
    int storedEnd = batch.getDataColumnCount();
    int readEnd = storedEnd + batch.getPartitionColumnCount();
    List<String> names = new ArrayList<>();
    int keys = 0;
    for (; keys < kept.partition.size() + kept.order.size(); keys++) {
      int column = keyColumns[keys];
      if (column < storedEnd && batch.getRowColumnNames()[column].matches("[a-z_][a-z0-9_]*")) {
        names.add(batch.getRowColumnNames()[column]);
      } else if (!(column >= storedEnd && column < readEnd)
          && !(keys < kept.partition.size() && Expressions.isConstant(kept.partition.get(keys)))) {
        break;
      }
    }
    int orderColumns = keys - kept.partition.size();
    if (names.isEmpty() || orderColumns < Math.min(1, kept.order.size())) {
      return Outcome.refused("the keys are not stored columns with plain names");
    }
    // A file's best rows rule out others only if they all count, and are all of one partition. A
    // cast between integers leaves the key in its column, but not in the order of its statistics.
    int first = keyColumns[Math.min(kept.partition.size(), keyColumns.length - 1)];
    boolean isLimitOnStoredColumn =
        allRowsArrive
            && kept.bound.policy() != TiePolicy.DISTINCT_KEYS
            && kept.demand().partition.isEmpty()
            && first < storedEnd
            && batch.getRowColumnTypeInfos()[first].equals(
                kept.order.get(0).expression.getTypeInfo());
    return Outcome.of(
        new ScanSpec(
            UUID.randomUUID().toString(),
            names.toArray(new String[0]),
            orderColumns,
            allRowsArrive,
            isLimitOnStoredColumn ? kept.bound.k() : 0,
            isLimitOnStoredColumn && kept.order.get(0).isDescending()));
  }
}
