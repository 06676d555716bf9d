package io.hivetopn.plan.edit;

import static java.util.Collections.emptyList;

import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.shell.ThisDaemonLacksThisBuildOfHiveTopn_InstallItThereOrSet_topn_llap_enabled_false;
import io.hivetopn.shell.TopNFilter;
import io.hivetopn.shell.TopNVectorAggregate;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.plan.VectorGroupByDesc;

/**
 * Makes a vertex that needs this jar in an LLAP daemon fail with the remedy, if it is not there.
 */
final class DaemonCheck {
  private DaemonCheck() {}

  /** After all edits, which add vertices and replace lists of children. */
  static void addToEditedVertices(List<TezWork> dags) {
    dags.stream()
        .flatMap(dag -> dag.getAllWork().stream())
        .filter(BaseWork::getLlapMode)
        .map(Vertex::new)
        .filter(vertex -> vertex.operators.stream().anyMatch(DaemonCheck::needsTheJar))
        .flatMap(vertex -> vertex.works.stream())
        .forEach(DaemonCheck::markFirstList);
  }

  /** Kryo reads fields by their names' order: a reducer's stand-ins for small tables come first. */
  private static void markFirstList(BaseWork work) {
    if (work instanceof ReduceWork) {
      work.setDummyOps(marked(work.getDummyOps() == null ? emptyList() : work.getDummyOps()));
    } else {
      work.getAllRootOperators()
          .forEach(scan -> scan.setChildOperators(marked(scan.getChildOperators())));
    }
  }

  private static <T> List<T> marked(List<T> list) {
    List<T> marked =
        new ThisDaemonLacksThisBuildOfHiveTopn_InstallItThereOrSet_topn_llap_enabled_false<>();
    marked.addAll(list);
    return marked;
  }

  private static boolean needsTheJar(Operator<?> operator) {
    if (operator instanceof VectorGroupByOperator) {
      VectorGroupByDesc desc =
          (VectorGroupByDesc) ((VectorGroupByOperator) operator).getVectorDesc();
      return Stream.of(desc.getVecAggrDescs())
          .anyMatch(call -> call.getVecAggrClass() == TopNVectorAggregate.class);
    }
    return TopNFilter.class.getPackage().equals(operator.getClass().getPackage());
  }
}
