package io.hivetopn.plan.rewrite;

import static java.util.Collections.singletonList;

import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.spec.FilterSpec;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;

/** Puts a Top-N filter directly before an operator. */
public final class InsertFilter extends Edit {
  private final Operator<?> operator;
  private final Vertex vertex;
  private final Operator<?> filter;
  private final Note note;

  /**
   * A filter in the operator's own mode.
   *
   * @param expressions in row mode the keys, and otherwise the operator's vector expressions for
   *     those that it computes
   */
  public InsertFilter(
      Operator<?> operator, Vertex vertex, FilterSpec spec, List<?> expressions, Note note) {
    this.operator = operator;
    this.vertex = vertex;
    this.note = note;
    String logic = operator instanceof VectorizationOperator ? "BatchFilter" : "RowFilter";
    filter = Shells.filterBeside(operator, logic, spec.encode(), expressions);
  }

  @Override
  void apply() {
    Splicing.insertBefore(vertex, operator, filter);
  }

  @Override
  List<Note> notes() {
    return singletonList(note);
  }

  @Override
  Operator<?> firstAffected() {
    return operator;
  }
}
