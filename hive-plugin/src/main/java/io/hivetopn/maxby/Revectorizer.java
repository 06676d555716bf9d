package io.hivetopn.maxby;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.shell.TopNVectorAggregate;
import io.hivetopn.task.Specs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationDesc;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.optimizer.physical.PhysicalContext;
import org.apache.hadoop.hive.ql.optimizer.physical.Vectorizer;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.plan.VectorGroupByDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Runs Hive's vectorizer on one map vertex again, on Hive 4.
 *
 * <p>That knows aggregates by a private list of names. So while it runs, each of our calls is a
 * {@code max} without arguments, whose evaluator names our vectorized form. The descriptors are
 * then put back, and only the vectorized operators remember the difference.
 */
final class Revectorizer {
  private static final int MAX_N = 1_000;

  private final Vertex vertex;
  private final Operator<?> aggregation;
  private final GroupByDesc desc;
  private final CallColumns columns;
  private final Uses uses = new Uses();
  private final Map<BestRowCall, List<String>> calls = new LinkedHashMap<>();

  Revectorizer(Vertex vertex, Operator<?> aggregation) {
    this.vertex = vertex;
    this.aggregation = aggregation;
    desc = (GroupByDesc) aggregation.getConf();
    columns = new CallColumns(aggregation);
  }

  /** Returns the vectorized aggregation. If it refuses, the vertex is as it was. */
  Outcome<Operator<?>> vectorize(HiveConf conf) throws HiveException, IllegalAccessException {
    for (BestRowCall call : BestRowCall.allOf(aggregation)) {
      List<String> names = call.hasConstantN() ? columns.of(call) : null;
      if (names == null) {
        return Outcome.refused(Reason.ARGUMENT_NOT_A_COLUMN);
      }
      if (call.n() > MAX_N) {
        return Outcome.refused(Reason.LARGE_N, MAX_N);
      }
      calls.put(call, names);
    }
    Snapshot before = new Snapshot(vertex.works);
    Outcome<Vertex> outcome = vectorizeWithStandIns(conf);
    if (!outcome.isProved()) {
      before.restore();
      return outcome.refusal();
    }
    vertex.work.setNotVectorizedReason(null);
    Operator<?> vectorized =
        new Vertex(vertex.work)
            .operators.stream().filter(each -> desc.equals(each.getConf())).findFirst().get();
    for (Map.Entry<BestRowCall, List<String>> call : calls.entrySet()) {
      tell((VectorizationOperator) vectorized, call.getKey(), call.getValue());
    }
    return Outcome.of(vectorized);
  }

  private Outcome<Vertex> vectorizeWithStandIns(HiveConf conf) throws SemanticException {
    List<AggregationDesc> real = desc.getAggregators();
    List<AggregationDesc> shown = new ArrayList<>(real);
    for (BestRowCall call : calls.keySet()) {
      StandIn standIn = new StandIn(partialTypeOf(call));
      shown.set(
          call.place, new AggregationDesc("max", standIn, emptyList(), false, call.desc.getMode()));
    }
    Runnable restoreProjection = columns.show();
    desc.setAggregators(shown);
    uses.addVertex(vertex);
    if (uses.names.contains("bigint in PARQUET")) {
      uses.names.addAll(StoredTypes.of((MapWork) vertex.work, conf));
    }
    for (String use : uses.names) {
      if (!AllowList.has(use)) {
        return Outcome.refused(Reason.UNTESTED_IN_BATCHES, use);
      }
    }
    TezWork dag = new TezWork("hive-topn", conf);
    dag.add(vertex.work);
    TezTask task = new TezTask();
    task.setWork(dag);
    PhysicalContext context =
        new PhysicalContext(conf, null, new Context(conf), singletonList(task), null);
    // The vectorizer would skip the partitions that it has seen, and so find no column to read.
    ((MapWork) vertex.work)
        .getPathToPartitionInfo()
        .values()
        .forEach(partition -> partition.setVectorPartitionDesc(null));
    new Vectorizer().resolve(context);
    desc.setAggregators(real);
    restoreProjection.run();
    return vertex.work.getVectorMode()
        ? Outcome.of(vertex)
        : Outcome.refused(Reason.NOT_VECTORIZABLE, vertex.work.getNotVectorizedReason());
  }

  private void tell(VectorizationOperator aggregation, BestRowCall call, List<String> names)
      throws HiveException {
    int[] indexes = new int[names.size()];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = aggregation.getInputVectorizationContext().getInputColumnIndex(names.get(i));
    }
    int parquetColumns =
        uses.names.contains("PARQUET")
            ? vertex.work.getVectorizedRowBatchCtx().getDataColumnCount()
            : 0;
    // The operator has this same array.
    VectorAggregationDesc[] all =
        ((VectorGroupByDesc) aggregation.getVectorDesc()).getVecAggrDescs();
    all[call.place] =
        new VectorAggregationDesc.VectorAggregationDescBuilder()
            .aggregationName(Specs.write(call.spec(indexes, parquetColumns)))
            .udafEvaluatorMode(call.desc.getMode())
            .outputTypeInfo(all[call.place].getOutputTypeInfo())
            .outputColVectorType(all[call.place].getOutputColVectorType())
            .vectorAggregationClass(TopNVectorAggregate.class)
            .constants(new ArrayList<>())
            .build();
  }

  private TypeInfo partialTypeOf(BestRowCall call) {
    String name = desc.getOutputColumnNames().get(desc.getKeys().size() + call.place);
    return aggregation.getSchema().getColumnInfo(name).getType();
  }
}
