package io.hivetopn.plan;

import static java.util.stream.Collectors.toList;

import io.hivetopn.compat.Features;
import io.hivetopn.compat.Getters;
import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.key.BatchKeys;
import io.hivetopn.key.KeySpec;
import io.hivetopn.spec.ScanSpec;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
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
      Operator<ReduceSinkDesc> sink, KeptRows kept, ScanChain chain, CutoffId id, HiveConf conf) {
    // A reader in row mode ignores the selection, and would pass on rows that it has not decoded.
    VectorReduceSinkDesc vectorDesc = Shells.nativeVectorDesc(sink);
    if (vectorDesc == null) {
      return Outcome.refused("the sink does not take whole vectorized batches");
    }
    String obstacle = obstacle(chain, conf);
    if (obstacle != null) {
      return Outcome.refused(obstacle);
    }
    BatchKeys keys =
        BatchKeys.of(
            sink.getConf(),
            vectorDesc.getVectorReduceSinkInfo(),
            kept.partition.size(),
            kept.order.size());
    return specFor(id, kept.bound, keys, chain.work.getVectorizedRowBatchCtx(), !chain.hasFilter);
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
   * the reader does not have. It needs all group keys, and the order keys up to any point.
   */
  private static Outcome<ScanSpec> specFor(
      CutoffId id,
      Bound bound,
      BatchKeys keys,
      VectorizedRowBatchCtx batch,
      boolean everyRowCounts) {
    int storedEnd = batch.getDataColumnCount();
    Predicate<KeySpec> isStored =
        key ->
            key.index < storedEnd
                && batch.getRowColumnNames()[key.index].matches("[a-z_][a-z0-9_]*");
    Predicate<KeySpec> isRead =
        isStored.or(
            key ->
                key.index >= storedEnd && key.index < storedEnd + batch.getPartitionColumnCount());
    int orderColumns = 0;
    while (orderColumns < keys.order.size() && isRead.test(keys.order.get(orderColumns))) {
      orderColumns++;
    }
    List<KeySpec> order = keys.order.subList(0, orderColumns);
    List<String> storedKeys =
        Stream.concat(keys.group.stream(), order.stream())
            .filter(isStored)
            .map(key -> batch.getRowColumnNames()[key.index])
            .collect(toList());
    if (!keys.group.stream().allMatch(isRead)
        || (order.isEmpty() && !keys.order.isEmpty())
        || storedKeys.isEmpty()) {
      return Outcome.refused("the keys are not stored columns with plain names");
    }
    ScanSpec.Trust trust = everyRowCounts ? ScanSpec.Trust.ROWS : ScanSpec.Trust.NONE;
    // A cast between integers leaves the key in its column, but not in the order of its statistics.
    if (everyRowCounts
        && bound.policy() != TiePolicy.DISTINCT_KEYS
        && keys.group.isEmpty()
        && isStored.test(order.get(0))
        && batch.getRowColumnTypeInfos()[order.get(0).index].equals(order.get(0).type)) {
      trust = ScanSpec.Trust.STATISTICS;
    }
    return Outcome.of(new ScanSpec(id, bound, new BatchKeys(keys.group, order), storedKeys, trust));
  }
}
