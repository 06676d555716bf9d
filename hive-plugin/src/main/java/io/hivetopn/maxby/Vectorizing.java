package io.hivetopn.maxby;

import io.hivetopn.compat.Capability;
import io.hivetopn.plan.JarShipping;
import io.hivetopn.plan.Options;
import io.hivetopn.plan.edit.Edit;
import io.hivetopn.plan.edit.Note;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.jspecify.annotations.Nullable;

/** Decides which map vertices to vectorize again, and does so. */
public final class Vectorizing {
  private Vectorizing() {}

  public static boolean hasWork(PlanGraph graph) {
    return graph.vertices().stream().anyMatch(vertex -> aggregationOf(vertex, graph) != null);
  }

  /** Changes each vertex wholly or not at all. The graph is then out of date. */
  public static List<Edit> apply(PlanGraph graph, HiveConf conf, Options options)
      throws HiveException, IllegalAccessException {
    List<Edit> notes = new ArrayList<>();
    for (Vertex vertex : graph.vertices()) {
      Operator<?> aggregation = aggregationOf(vertex, graph);
      if (aggregation == null) {
        continue;
      }
      Outcome<Vertex> allowed =
          options.vectorizeEnabled
              ? JarShipping.ifEditable(vertex, conf, options)
              : Outcome.refused(Reason.SWITCHED_OFF, Options.VECTORIZE_ENABLED);
      Outcome<Operator<?>> vectorized =
          allowed.isProved()
              ? new Revectorizer(vertex, aggregation).vectorize(conf)
              : allowed.refusal();
      notes.add(
          vectorized.isProved()
              ? Edit.saying(vectorized.get(), Note.Topic.VECTORIZED, "the vertex runs on batches")
              : Edit.saying(aggregation, Note.Topic.VECTORIZED, "off: " + vectorized.reason()));
    }
    return notes;
  }

  /** The first with a call of ours, in a vertex that Hive has tried to vectorize; or null. */
  private static @Nullable Operator<?> aggregationOf(Vertex vertex, PlanGraph graph) {
    if (!Capability.VECTOR_AGGREGATES.isPresent()
        || graph.dags().isEmpty()
        || !(vertex.work instanceof MapWork)
        || vertex.isMergeJoin()
        || vertex.work.getVectorMode()
        || !vertex.work.getVectorizationEnabled()) {
      return null;
    }
    return vertex.operators.stream()
        .filter(operator -> !BestRowCall.allOf(operator).isEmpty())
        .findFirst()
        .orElse(null);
  }
}
