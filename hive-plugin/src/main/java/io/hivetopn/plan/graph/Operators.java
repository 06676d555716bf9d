package io.hivetopn.plan.graph;

import io.hivetopn.compat.Getters;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.CommonMergeJoinDesc;
import org.apache.hadoop.hive.ql.plan.DummyStoreDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.HashTableDummyDesc;
import org.apache.hadoop.hive.ql.plan.JoinCondDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.LateralViewForwardDesc;
import org.apache.hadoop.hive.ql.plan.LateralViewJoinDesc;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.PTFDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.SMBJoinDesc;
import org.apache.hadoop.hive.ql.plan.ScriptDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.plan.UDTFDesc;
import org.apache.hadoop.hive.ql.plan.UnionDesc;
import org.apache.hadoop.hive.ql.plan.ptf.WindowTableFunctionDef;
import org.jspecify.annotations.Nullable;

/** Questions about one operator. Its descriptor tells its kind, whether or not it is vectorized. */
public final class Operators {
  private Operators() {}

  @SuppressWarnings("unchecked") // Hive's seven sinks share no class but this.
  public static Operator<ReduceSinkDesc> asSink(Operator<?> operator) {
    return (Operator<ReduceSinkDesc>) operator;
  }

  public static boolean isWindow(Operator<?> operator) {
    return operator.getConf() instanceof PTFDesc && ((PTFDesc) operator.getConf()).forWindowing();
  }

  public static WindowTableFunctionDef windowOf(Operator<?> window) {
    return (WindowTableFunctionDef) ((PTFDesc) window.getConf()).getFuncDef();
  }

  public static boolean isLimitOrWindow(Operator<?> operator) {
    return operator.getConf() instanceof LimitDesc || isWindow(operator);
  }

  /** Whether it aggregates in a hash table before the shuffle, and so takes rows in any order. */
  public static boolean isHashAggregation(Operator<?> operator) {
    return operator.getConf() instanceof GroupByDesc
        && ((GroupByDesc) operator.getConf()).getMode() == GroupByDesc.Mode.HASH;
  }

  /** Whether it streams one table past the others, which it holds in memory. */
  public static boolean isMapJoin(Operator<?> operator) {
    Object conf = operator.getConf();
    return conf instanceof MapJoinDesc
        && !(conf instanceof CommonMergeJoinDesc || conf instanceof SMBJoinDesc);
  }

  /**
   * Whether what the join makes of a streamed row depends on that row alone. One that preserves a
   * small table would pad the rows whose partners were dropped.
   */
  public static boolean streamsItsRows(MapJoinDesc join) {
    int big = join.getPosBigTable();
    for (JoinCondDesc condition : join.getConds()) {
      int type = condition.getType();
      if (type == JoinDesc.FULL_OUTER_JOIN
          || type == JoinDesc.UNIQUE_JOIN
          || (type == JoinDesc.RIGHT_OUTER_JOIN && big != condition.getRight())
          || (type != JoinDesc.RIGHT_OUTER_JOIN
              && type != JoinDesc.INNER_JOIN
              && big == condition.getRight())) {
        return false;
      }
    }
    return Stream.of(
            join.getKeys().values(),
            join.getFilters().values(),
            Collections.singletonList(join.getResidualFilterExprs()))
        .flatMap(Collection::stream)
        .filter(Objects::nonNull)
        .flatMap(List::stream)
        .allMatch(Expressions::isRepeatable);
  }

  /** The place of the streamed table in a map join, and otherwise 0. */
  public static int streamedInput(Operator<?> operator) {
    return isMapJoin(operator) ? ((MapJoinDesc) operator.getConf()).getPosBigTable() : 0;
  }

  /**
   * The parent whose rows stream through the operator. Null for the first of a vertex, and a union.
   */
  public static @Nullable Operator<?> streamedParent(Operator<?> operator) {
    if (!isMapJoin(operator)) {
      return soleParent(operator);
    }
    int big = streamedInput(operator);
    Operator<?> parent =
        big < operator.getNumParent() ? operator.getParentOperators().get(big) : null;
    return parent == null
            || parent.getConf() instanceof HashTableDummyDesc
            || parent.getIsReduceSink()
        ? null
        : parent;
  }

  /** The same, once the Top N Key operators before this one are gone. */
  public static @Nullable Operator<?> parentPastTopNKeys(Operator<?> operator) {
    Operator<?> parent = streamedParent(operator);
    return parent != null && isTopNKey(parent) ? parentPastTopNKeys(parent) : parent;
  }

  /** Whether the operator only projects rows or drops them. */
  public static boolean isRowByRow(Operator<?> operator) {
    Object conf = operator.getConf();
    return conf instanceof SelectDesc || conf instanceof FilterDesc || isTopNKey(operator);
  }

  /** The same, and whether it does so alike each time that it meets a row. */
  public static boolean isRepeatableRowByRow(Operator<?> operator) {
    return isRowByRow(operator)
        && computedBy(operator).stream().allMatch(Expressions::isRepeatable);
  }

  /** The expressions of a projection or a filter; none for any other operator. */
  public static List<ExprNodeDesc> computedBy(Operator<?> operator) {
    Object conf = operator.getConf();
    if (conf instanceof FilterDesc) {
      return Collections.singletonList(((FilterDesc) conf).getPredicate());
    }
    if (conf instanceof SelectDesc && !((SelectDesc) conf).isSelStarNoCompute()) {
      return ((SelectDesc) conf).getColList();
    }
    return Collections.emptyList();
  }

  /** The same, and those that an aggregation, a sink or a map join evaluates on its input. */
  public static List<ExprNodeDesc> evaluatedBy(Operator<?> operator) {
    List<ExprNodeDesc> all = new ArrayList<>(computedBy(operator));
    Object conf = operator.getConf();
    if (conf instanceof GroupByDesc) {
      all.addAll(Getters.keys((GroupByDesc) conf));
      Getters.calls((GroupByDesc) conf).forEach(call -> all.addAll(Getters.arguments(call)));
    } else if (conf instanceof ReduceSinkDesc) {
      all.addAll(Getters.keys((ReduceSinkDesc) conf));
      all.addAll(Getters.values((ReduceSinkDesc) conf));
      all.addAll(Getters.partitionKeys((ReduceSinkDesc) conf));
    } else if (isMapJoin(operator)) {
      MapJoinDesc join = (MapJoinDesc) conf;
      Stream.of(join.getKeys(), join.getFilters())
          .flatMap(byTable -> byTable.values().stream())
          .forEach(all::addAll);
    }
    return all;
  }

  /** Whether what a projection or a filter makes of one row depends on the rows before it. */
  public static boolean isStateful(Operator<?> operator) {
    return computedBy(operator).stream().anyMatch(Expressions::isStateful);
  }

  public static @Nullable Operator<?> soleParent(Operator<?> operator) {
    return operator.getNumParent() == 1 ? operator.getParentOperators().get(0) : null;
  }

  /** What the user wrote to get this operator, as the subject of a sentence. */
  public static String inSql(Operator<?> operator) {
    Object conf = operator.getConf();
    if (conf instanceof FilterDesc) {
      return "a filter, such as HAVING,";
    }
    if (conf instanceof GroupByDesc) {
      return Getters.keys((GroupByDesc) conf).isEmpty() ? "an aggregate" : "a GROUP BY or DISTINCT";
    }
    if (conf instanceof JoinDesc || conf instanceof DummyStoreDesc) {
      return "a join";
    }
    if (conf instanceof LateralViewForwardDesc || conf instanceof LateralViewJoinDesc) {
      return "a LATERAL VIEW";
    }
    if (conf instanceof UDTFDesc || conf instanceof PTFDesc) {
      return "a table function";
    }
    if (conf instanceof ScriptDesc) {
      return "a TRANSFORM";
    }
    if (conf instanceof UnionDesc) {
      return "a UNION";
    }
    if (conf instanceof LimitDesc) {
      return "a LIMIT";
    }
    if (conf instanceof FileSinkDesc || conf instanceof TableScanDesc) {
      return "a file that one job writes for the next";
    }
    return "Hive's operator " + operator;
  }

  /** By name, because Hive 3.1 has neither the class nor its constant. */
  public static boolean isTopNKey(Operator<?> operator) {
    return operator.getName().equals("TNK");
  }
}
