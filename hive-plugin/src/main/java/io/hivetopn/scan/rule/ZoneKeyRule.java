package io.hivetopn.scan.rule;

import static java.util.Arrays.asList;

import io.hivetopn.key.Direction;
import io.hivetopn.key.KeySpec;
import io.hivetopn.plan.demand.SortKey;
import io.hivetopn.plan.graph.Expressions;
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
import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Finds the order keys by which zones can be judged: the first ones that are columns, as they stand
 * or cast to a wider integer.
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

  /** Each holds every value of those before it. */
  private static final List<String> INTEGERS = asList("tinyint", "smallint", "int", "bigint");

  private static final Pattern INTEGER_CAST =
      Pattern.compile("org\\.apache\\.hadoop\\.hive\\.ql\\.udf\\.UDFTo(Short|Integer|Long)");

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
    ExprNodeColumnDesc column = columnIn(chain.sourceOf(key.expression));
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
    return Outcome.of(
        new ZoneKey(name, new KeySpec(type, index, direction), key.expression.getTypeInfo()));
  }

  private static @Nullable ExprNodeColumnDesc columnIn(@Nullable ExprNodeDesc key) {
    GenericUDF udf = key == null ? null : Expressions.function(key);
    if (key == null || udf == null || !INTEGER_CAST.matcher(Expressions.className(udf)).matches()) {
      return key instanceof ExprNodeColumnDesc ? (ExprNodeColumnDesc) key : null;
    }
    ExprNodeDesc cast = key.getChildren().get(0);
    int width = INTEGERS.indexOf(cast.getTypeString());
    return width >= 0 && width <= INTEGERS.indexOf(key.getTypeString()) ? columnIn(cast) : null;
  }
}
