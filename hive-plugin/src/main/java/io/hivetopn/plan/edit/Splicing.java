package io.hivetopn.plan.edit;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;

import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.shell.TopNFilter;
import io.hivetopn.task.Specs;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.FilterDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;

/** Puts operators into a vertex, and takes them out. */
public final class Splicing {
  private Splicing() {}

  /** Puts an operator that has no links yet in the place of a sink. */
  public static void replace(Vertex vertex, Operator<?> sink, Operator<?> replacement) {
    replacement.setParentOperators(new ArrayList<>(sink.getParentOperators()));
    sink.getParentOperators().forEach(parent -> parent.replaceChild(sink, replacement));
    replaceRoot(vertex, sink, replacement);
  }

  /** Whether {@link #bypass} can take the operator out: a vertex has one root. */
  public static boolean canBypass(Operator<?> operator) {
    return operator.getNumParent() == 1
        || (operator.getNumParent() == 0 && operator.getNumChild() == 1);
  }

  /** Joins an operator's children to its parent. */
  public static void bypass(Vertex vertex, Operator<?> operator) {
    List<Operator<? extends OperatorDesc>> children = operator.getChildOperators();
    if (operator.getNumParent() == 0) {
      children.get(0).getParentOperators().remove(operator);
      replaceRoot(vertex, operator, children.get(0));
      return;
    }
    Operator<?> parent = operator.getParentOperators().get(0);
    int place = parent.getChildOperators().indexOf(operator);
    parent.getChildOperators().remove(place);
    parent.getChildOperators().addAll(place, children);
    children.forEach(child -> child.replaceParent(operator, parent));
  }

  private static void replaceRoot(Vertex vertex, Operator<?> operator, Operator<?> replacement) {
    for (BaseWork part : vertex.works) {
      if (part instanceof ReduceWork && operator.equals(((ReduceWork) part).getReducer())) {
        ((ReduceWork) part).setReducer(replacement);
      }
    }
  }

  /** Puts an operator that has no links yet between another and its streamed parent. */
  public static void insertBefore(Vertex vertex, Operator<?> operator, Operator<?> inserted) {
    // A shell may have taken the operator's place, and its id.
    Operator<?> child =
        vertex.works.stream()
            .flatMap(work -> new Vertex(work).operators.stream())
            .filter(candidate -> candidate.getOperatorId().equals(operator.getOperatorId()))
            .findFirst()
            .orElse(operator);
    insert(requireNonNull(Operators.streamedParent(child)), inserted, child);
  }

  public static void insert(Operator<?> parent, Operator<?> inserted, Operator<?> child) {
    inserted.getParentOperators().add(parent);
    inserted.getChildOperators().add(child);
    parent.replaceChild(child, inserted);
    child.replaceParent(parent, inserted);
  }

  /**
   * A filter that is linked to no other operator yet, for the rows that this one gives or gets.
   *
   * @param logic what {@link TopNFilter} is to load in the task
   */
  public static Operator<?> filterBeside(
      Operator<?> neighbour, Class<?> logic, Serializable spec, List<?> expressions) {
    TopNFilter filter =
        new TopNFilter(
            neighbour.getCompilationOpContext(), logic.getName(), Specs.write(spec), expressions);
    // Never evaluated. EXPLAIN shows it as the predicate.
    filter.setConf(new FilterDesc(new ExprNodeConstantDesc("hive-topn"), false));
    return filter;
  }

  /** For an operator of ours that makes new rows. Never evaluated: EXPLAIN shows it. */
  public static SelectDesc standInProjection() {
    return new SelectDesc(
        new ArrayList<>(singletonList(new ExprNodeConstantDesc("hive-topn"))),
        new ArrayList<>(singletonList("_col0")));
  }
}
