package io.hivetopn.plan.graph;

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
import org.apache.hadoop.hive.ql.plan.ReduceWork;

/** The operators that run in one task: a Tez vertex, or one side of a MapReduce job. */
public final class Vertex {
  /** Of a merge join, the work of its big table. */
  public final BaseWork work;

  public final Set<Operator<?>> operators = new LinkedHashSet<>();

  /** One, unless this is a merge join. */
  public final List<BaseWork> works;

  public Vertex(BaseWork whole) {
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
  public String name() {
    return Objects.toString(work.getName(), work instanceof ReduceWork ? "Reducer" : "Map");
  }

  public boolean isMergeJoin() {
    return works.size() > 1;
  }

  /** Whether one task sees all of this vertex's input. */
  public boolean isSingleReducer() {
    if (!(work instanceof ReduceWork)) {
      return false;
    }
    ReduceWork reduce = (ReduceWork) work;
    return Integer.valueOf(1).equals(reduce.getNumReduceTasks())
        && !reduce.isAutoReduceParallelism();
  }
}
