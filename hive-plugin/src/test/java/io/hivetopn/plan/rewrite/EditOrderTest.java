package io.hivetopn.plan.rewrite;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Collections2;
import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.key.BatchKeys;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.shell.TopNFilter;
import io.hivetopn.shell.TopNRowSink;
import io.hivetopn.spec.FilterSpec;
import io.hivetopn.spec.MemoryShare;
import io.hivetopn.spec.SinkSpec;
import io.hivetopn.store.Bound;
import io.hivetopn.store.TiePolicy;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.exec.TopNKeyOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TopNKeyDesc;
import org.junit.jupiter.api.Test;

/** A reducer whose root is a Top N Key operator, with a sink that has a heap. */
class EditOrderTest {
  @Test
  void everyOrderGivesTheSamePlan() throws HiveException {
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
      CutoffId id = new CutoffId(new UUID(0, 0), "RS_1", CutoffId.Scope.TASK);
      List<Edit> edits =
          asList(
              new ReplaceSink(
                  sink,
                  vertex,
                  new SinkSpec(id, new Bound(TiePolicy.ROWS, 3), 0, 1, new MemoryShare(0.1, 1)),
                  ""),
              new RemoveTopNKey(topNKey, vertex, Note.Topic.REPLACED, ""),
              new RemoveHeap(sink, Note.Topic.REPLACED, ""));

      order.forEach(edit -> edits.get(edit).apply());

      assertThat(reducer.getReducer()).isInstanceOf(TopNRowSink.class);
      assertThat(reducer.getReducer().getParentOperators()).isEmpty();
      assertThat(reducer.getReducer().getOperatorId()).isEqualTo(sink.getOperatorId());
      assertThat(Operators.asSink(reducer.getReducer()).getConf().getTopN()).isNegative();
    }
  }

  @Test
  void aFilterFindsItsPlaceInEveryOrder() throws HiveException {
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
      CutoffId id = new CutoffId(new UUID(0, 0), "RS_1", CutoffId.Scope.TASK);
      Bound bound = new Bound(TiePolicy.ROWS, 3);
      MemoryShare memory = new MemoryShare(0.1, 1);
      FilterSpec filter =
          new FilterSpec(
              id,
              bound,
              FilterSpec.Source.OWN_KEYS,
              new BatchKeys(emptyList(), emptyList()),
              memory);
      List<Edit> edits =
          asList(
              new ReplaceSink(sink, vertex, new SinkSpec(id, bound, 0, 1, memory), ""),
              new RemoveTopNKey(topNKey, vertex, Note.Topic.REPLACED, ""),
              new InsertFilter(
                  sink, vertex, filter, emptyList(), new Note(sink, Note.Topic.FILTER, "")));

      order.forEach(edit -> edits.get(edit).apply());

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
