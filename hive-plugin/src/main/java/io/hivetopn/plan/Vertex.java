package io.hivetopn.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MergeJoinWork;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;

/** The operators that run in one task: a Tez vertex, or one side of a MapReduce job. */
final class Vertex {
  /** Of a merge join, the work of its big table. */
  final BaseWork work;

  final Set<Operator<?>> operators = new LinkedHashSet<>();
  private final List<BaseWork> works;

  Vertex(BaseWork whole) {
    works = works(whole);
    work = works.get(0);
    Deque<Operator<?>> pending = new ArrayDeque<>();
    works.forEach(part -> pending.addAll(part.getAllRootOperators()));
    while (!pending.isEmpty()) {
      Operator<?> operator = pending.remove();
      if (operators.add(operator) && !operator.getIsReduceSink()) {
        pending.addAll(operator.getChildOperators());
      }
    }
  }

  /** The work itself; or of a merge join, that of its big table and then the others. */
  static List<BaseWork> works(BaseWork whole) {
    if (!(whole instanceof MergeJoinWork)) {
      return new ArrayList<>(Collections.singleton(whole));
    }
    List<BaseWork> works = new ArrayList<>(((MergeJoinWork) whole).getBaseWorkList());
    works.add(0, ((MergeJoinWork) whole).getMainWork());
    return works;
  }

  /** MapReduce does not name its works. */
  String name() {
    return Objects.toString(work.getName(), work instanceof ReduceWork ? "Reducer" : "Map");
  }

  boolean isMergeJoin() {
    return works.size() > 1;
  }

  /** Whether one task sees all of this vertex's input. */
  boolean isSingleReducer() {
    if (!(work instanceof ReduceWork)) {
      return false;
    }
    ReduceWork reduce = (ReduceWork) work;
    return Integer.valueOf(1).equals(reduce.getNumReduceTasks())
        && !reduce.isAutoReduceParallelism();
  }

  /** Puts an operator that has no links yet in the place of a sink. */
  void replace(Operator<?> sink, Operator<?> replacement) {
    replacement.setParentOperators(new ArrayList<>(sink.getParentOperators()));
    sink.getParentOperators().forEach(parent -> parent.replaceChild(sink, replacement));
    replaceRoot(sink, replacement);
  }

  /** Whether {@link #bypass} can take the operator out: a vertex has one root. */
  static boolean canBypass(Operator<?> operator) {
    return operator.getNumParent() == 1
        || (operator.getNumParent() == 0 && operator.getNumChild() == 1);
  }

  /** Joins an operator's children to its parent. */
  void bypass(Operator<?> operator) {
    List<Operator<? extends OperatorDesc>> children = operator.getChildOperators();
    if (operator.getNumParent() == 0) {
      children.get(0).getParentOperators().remove(operator);
      replaceRoot(operator, children.get(0));
      return;
    }
    Operator<?> parent = operator.getParentOperators().get(0);
    int place = parent.getChildOperators().indexOf(operator);
    parent.getChildOperators().remove(place);
    parent.getChildOperators().addAll(place, children);
    children.forEach(child -> child.replaceParent(operator, parent));
  }

  private void replaceRoot(Operator<?> operator, Operator<?> replacement) {
    for (BaseWork part : works) {
      if (part instanceof ReduceWork && operator.equals(((ReduceWork) part).getReducer())) {
        ((ReduceWork) part).setReducer(replacement);
      }
    }
  }
}
