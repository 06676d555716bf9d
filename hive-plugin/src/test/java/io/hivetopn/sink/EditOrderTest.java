package io.hivetopn.sink;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Collections2;
import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.plan.edit.Splicing;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.shell.TopNFilter;
import io.hivetopn.shell.TopNRowSink;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import io.hivetopn.task.TaskShare;
import java.util.List;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.exec.TopNKeyOperator;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TopNKeyDesc;
import org.junit.jupiter.api.Test;

/** A reducer whose root is a Top N Key operator, with a sink that has a heap. */
class EditOrderTest {
  private static final SinkSpec SPEC =
      new SinkSpec(
          new CutoffId(CutoffId.Scope.TASK),
          new Bound(TiePolicy.ROWS, 3),
          0,
          1,
          null,
          new TaskShare(0.1, 1, true));

  @Test
  void everyOrderGivesTheSamePlan() {
    for (List<Integer> order : Collections2.permutations(asList(0, 1, 2))) {
      CompilationOpContext context = new CompilationOpContext();
      ReduceSinkDesc desc = new ReduceSinkDesc();
      desc.setKeyCols(emptyList());
      desc.setTopN(3);
      TopNKeyOperator topNKey = new TopNKeyOperator(context);
      topNKey.setConf(new TopNKeyDesc());
      Operator<ReduceSinkDesc> sink = new ReduceSinkOperator(context);
      sink.setConf(desc);
      sink.getParentOperators().add(topNKey);
      topNKey.getChildOperators().add(sink);
      ReduceWork reducer = new ReduceWork("Reducer 2");
      reducer.setReducer(topNKey);
      Vertex vertex = new Vertex(reducer);
      List<Runnable> edits =
          asList(
              Shells.replacing(sink, vertex, SPEC),
              () -> Splicing.bypass(vertex, topNKey),
              () -> desc.setTopN(-1));

      order.forEach(edit -> edits.get(edit).run());

      assertThat(reducer.getReducer()).isInstanceOf(TopNRowSink.class);
      assertThat(reducer.getReducer().getParentOperators()).isEmpty();
      assertThat(reducer.getReducer().getOperatorId()).isEqualTo(sink.getOperatorId());
      assertThat(Operators.asSink(reducer.getReducer()).getConf().getTopN()).isNegative();
    }
  }

  @Test
  void aFilterFindsItsPlaceInEveryOrder() {
    for (List<Integer> order : Collections2.permutations(asList(0, 1, 2))) {
      CompilationOpContext context = new CompilationOpContext();
      Operator<SelectDesc> root = new SelectOperator(context);
      root.setConf(new SelectDesc(true));
      TopNKeyOperator topNKey = new TopNKeyOperator(context);
      topNKey.setConf(new TopNKeyDesc());
      Operator<ReduceSinkDesc> sink = new ReduceSinkOperator(context);
      sink.setConf(new ReduceSinkDesc());
      root.getChildOperators().add(sink);
      sink.getParentOperators().add(root);
      Splicing.insert(root, topNKey, sink);
      ReduceWork reducer = new ReduceWork("Reducer 2");
      reducer.setReducer(root);
      Vertex vertex = new Vertex(reducer);
      Operator<?> filter = Splicing.filterBeside(sink, Object.class, "", emptyList());
      List<Runnable> edits =
          asList(
              Shells.replacing(sink, vertex, SPEC),
              () -> Splicing.bypass(vertex, topNKey),
              () -> Splicing.insertBefore(vertex, sink, filter));

      order.forEach(edit -> edits.get(edit).run());

      assertThat(new Vertex(reducer).operators)
          .hasExactlyElementsOfTypes(SelectOperator.class, TopNFilter.class, TopNRowSink.class)
          .allMatch(
              operator ->
                  operator.getChildOperators().stream()
                      .allMatch(
                          child -> child.getParentOperators().equals(singletonList(operator))));
    }
  }
}
