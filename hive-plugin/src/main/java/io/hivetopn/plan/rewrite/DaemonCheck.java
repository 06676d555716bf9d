package io.hivetopn.plan.rewrite;

import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.shell.ThisDaemonLacksHiveTopn_InstallTheJarThereOrSet_topn_llap_enabled_false;
import io.hivetopn.shell.TopNFilter;
import io.hivetopn.shell.TopNVectorAggregate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.plan.VectorGroupByDesc;

/**
 * Makes a vertex that needs this jar in an LLAP daemon fail with the remedy, if it is not there.
 */
final class DaemonCheck {
  private final List<TezWork> dags;
  private final String checksum;

  DaemonCheck(PlanGraph graph) {
    dags = new ArrayList<>(graph.dags());
    checksum =
        verticesInLlap().findAny().isPresent()
            ? ThisDaemonLacksHiveTopn_InstallTheJarThereOrSet_topn_llap_enabled_false.ownChecksum()
            : "";
  }

  /** After all edits, which add vertices and replace lists of children. */
  void addToEditedVertices() {
    verticesInLlap()
        .filter(vertex -> vertex.operators.stream().anyMatch(DaemonCheck::needsTheJar))
        .flatMap(vertex -> vertex.works.stream())
        .flatMap(DaemonCheck::entrancesOf)
        .forEach(
            first ->
                first.setChildOperators(
                    new ThisDaemonLacksHiveTopn_InstallTheJarThereOrSet_topn_llap_enabled_false(
                        first.getChildOperators(), checksum)));
  }

  private Stream<Vertex> verticesInLlap() {
    return dags.stream()
        .flatMap(dag -> dag.getAllWork().stream())
        .filter(BaseWork::getLlapMode)
        .map(Vertex::new);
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

  /** Kryo reads fields by their names' order, so a reducer's stand-ins for small tables first. */
  private static Stream<Operator<?>> entrancesOf(BaseWork work) {
    List<Operator<?>> entrances = new ArrayList<>(work.getAllRootOperators());
    if (work.getDummyOps() != null) {
      entrances.addAll(work.getDummyOps());
    }
    return entrances.stream();
  }
}
