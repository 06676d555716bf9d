package io.hivetopn.scan.rule;

import io.hivetopn.key.Direction;
import io.hivetopn.key.KeySpec;
import io.hivetopn.plan.demand.SortKey;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.stage.ScanChain;
import io.hivetopn.plan.stage.Stage;
import io.hivetopn.scan.zone.ZoneKey;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Finds the order keys by which zones can be judged: the first ones that are columns as they stand.
 *
 * <pre>
 * SELECT * FROM events ORDER BY dt DESC, ts DESC, lower(url), id LIMIT 10
 * </pre>
 *
 * has two, {@code dt} and {@code ts}.
 */
final class ZoneKeyRule {
  private static final Set<PrimitiveCategory> TYPES_WITH_BOUNDS =
      EnumSet.of(
          PrimitiveCategory.BYTE,
          PrimitiveCategory.SHORT,
          PrimitiveCategory.INT,
          PrimitiveCategory.LONG,
          PrimitiveCategory.FLOAT,
          PrimitiveCategory.DOUBLE,
          PrimitiveCategory.DECIMAL,
          PrimitiveCategory.DATE,
          PrimitiveCategory.TIMESTAMP,
          PrimitiveCategory.STRING,
          PrimitiveCategory.VARCHAR,
          PrimitiveCategory.CHAR);

  private ZoneKeyRule() {}

  /** For the stage at the end of the chain. Never an empty list. */
  static Outcome<List<ZoneKey>> keysOf(Stage stage, ScanChain chain) {
    List<ZoneKey> keys = new ArrayList<>();
    for (SortKey sortKey : stage.order) {
      Outcome<ZoneKey> key = keyOf(sortKey, chain);
      if (!key.isProved()) {
        return keys.isEmpty() ? key.refusal() : Outcome.of(keys);
      }
      keys.add(key.get());
    }
    return keys.isEmpty() ? Outcome.refused(Reason.NO_ORDER_COLUMN) : Outcome.of(keys);
  }

  private static Outcome<ZoneKey> keyOf(SortKey key, ScanChain chain) {
    ExprNodeColumnDesc column = chain.columnOf(key.expression);
    if (column == null) {
      return Outcome.refused(Reason.NO_ORDER_COLUMN);
    }
    String name = column.getColumn();
    TypeInfo type = column.getTypeInfo();
    if (!(type instanceof PrimitiveTypeInfo)
        || !TYPES_WITH_BOUNDS.contains(((PrimitiveTypeInfo) type).getPrimitiveCategory())) {
      return Outcome.refused(Reason.NO_BOUNDS, name, type.getTypeName());
    }
    PartitionDesc partition = chain.partitions().iterator().next();
    Map<String, String> values = partition.getPartSpec();
    int stored = Utilities.getColumnNames(partition.getTableDesc().getProperties()).indexOf(name);
    if (stored < 0 && (values == null || !values.containsKey(name))) {
      return Outcome.refused(Reason.NO_ORDER_COLUMN);
    }
    Direction direction = new Direction(key.isDescending(), key.nullsFirst());
    int index = stored < 0 ? ZoneKey.PARTITION_COLUMN : stored;
    return Outcome.of(new ZoneKey(name, new KeySpec(type, index, direction)));
  }
}
