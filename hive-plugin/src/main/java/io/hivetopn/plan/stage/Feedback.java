package io.hivetopn.plan.stage;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import io.hivetopn.cutoff.Counting;
import io.hivetopn.plan.demand.ColumnLineage;
import io.hivetopn.plan.demand.SortKey;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Hive3Vectors;
import io.hivetopn.plan.graph.LateralView;
import io.hivetopn.plan.graph.Operators;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorMapJoinBaseOperator;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.LateralViewJoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Finds the earliest point of a task at which a later stage's cutoffs spare work.
 *
 * <pre>
 * SELECT * FROM sales JOIN shops USING (shop) ORDER BY sales.price LIMIT 10
 * </pre>
 *
 * has no bound before its map join, which may drop the ten best sales. But once ten rows have
 * reached the sink, a sale that is worse than those need not be joined. The same goes for a lateral
 * view, and for a projection that computes more than the keys.
 */
public final class Feedback {
  public final Stage stage;

  /** Of the rows that pass it. */
  public final Counting counting;

  private Feedback(Stage stage, Counting counting) {
    this.stage = stage;
    this.counting = counting;
  }

  /** Null if there is no work to spare. */
  public static @Nullable Feedback from(Stage source, Counting atSource) {
    Feedback earliest = null;
    Keys keys = new Keys(source.group, source.order);
    Counting counting = atSource;
    Operator<?> parent = Operators.streamedParent(source.operator);
    while (parent != null && parent.getNumChild() == 1) {
      List<Operator<?>> step = crossable(parent);
      for (Operator<?> operator : step) {
        keys = keys == null ? null : keys.before(operator);
      }
      if (step.isEmpty() || keys == null || Hive3Vectors.mayMisreadSelection(parent)) {
        break;
      }
      Operator<?> first = step.get(step.size() - 1);
      counting =
          counting.unless(!(first.getConf() instanceof SelectDesc || Operators.isTopNKey(first)));
      Stage stage =
          isCostly(first, keys) ? Stage.filterBefore(first, keys.group, keys.order) : null;
      if (stage != null) {
        earliest = new Feedback(stage, counting);
      }
      parent = Operators.streamedParent(first);
    }
    return earliest;
  }

  /**
   * The operators that a row went through to leave this one, the last first; or none if it could
   * matter to another row. A function such as {@code assert_true} or {@code rand} has to see them
   * all.
   */
  private static List<Operator<?>> crossable(Operator<?> last) {
    if (last.getConf() instanceof LateralViewJoinDesc) {
      LateralView view = LateralView.endingAt(last);
      return view == null ? emptyList() : asList(last, view.row, view.fork);
    }
    boolean canCross =
        Operators.isMapJoin(last)
            ? Operators.streamsItsRows((MapJoinDesc) last.getConf())
            : Operators.isRepeatableRowByRow(last);
    return canCross ? singletonList(last) : emptyList();
  }

  private static boolean isCostly(Operator<?> operator, Keys keys) {
    if (!(operator.getConf() instanceof SelectDesc)) {
      return !Operators.isRowByRow(operator);
    }
    List<ExprNodeDesc> needed =
        Stream.concat(keys.group.stream(), keys.order.stream())
            .map(key -> key.expression)
            .collect(toList());
    return Operators.computedBy(operator).stream()
        .anyMatch(
            column -> Expressions.isComputed(column) && !Expressions.contains(needed, column));
  }

  /** All of the later stage's group, and the first keys of its order. */
  private static final class Keys {
    final List<SortKey> group;
    final List<SortKey> order;

    Keys(List<SortKey> group, List<SortKey> order) {
      this.group = group;
      this.order = order;
    }

    /** The same on the operator's streamed input, or null if too few come from there. */
    @Nullable Keys before(Operator<?> operator) {
      Keys before = new Keys(sources(group, operator), sources(order, operator));
      return before.group.size() == group.size() && before.order.isEmpty() == order.isEmpty()
          ? before
          : null;
    }

    /** Up to the first key that is computed after the operator, or that it may change. */
    private static List<SortKey> sources(List<SortKey> keys, Operator<?> operator) {
      int input = Operators.streamedInput(operator);
      List<SortKey> sources = new ArrayList<>();
      for (SortKey key : keys) {
        TypeInfo type = key.expression.getTypeInfo();
        ExprNodeDesc source =
            Expressions.isComputed(key.expression)
                ? null
                : ColumnLineage.onInput(key.expression, operator, input);
        // This join takes its batches apart, and decodes such text.
        boolean isDecoded =
            operator instanceof VectorMapJoinBaseOperator && type instanceof BaseCharTypeInfo;
        if (source == null || isDecoded || !source.getTypeInfo().equals(type)) {
          break;
        }
        sources.add(key.on(source));
      }
      return sources;
    }
  }
}
