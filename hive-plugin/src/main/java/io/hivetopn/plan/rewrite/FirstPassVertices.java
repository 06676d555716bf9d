package io.hivetopn.plan.rewrite;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;

import io.hivetopn.compat.Features;
import io.hivetopn.compat.Setters;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.shell.TopNSummary;
import io.hivetopn.spec.FirstPassSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.CompilationOpContext;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.parse.RuntimeValuesInfo;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * The two vertices of a first pass, linked to no others yet.
 *
 * <pre>
 * Map 4:      scan, filter, project ──> sketch ──> sink
 * Reducer 4:  merge the sketches ──> sink
 * </pre>
 */
public final class FirstPassVertices {
  private static final String COLUMN = "_col0";

  final FirstPassSpec spec;
  final MapWork sketching;
  final ReduceWork merging;

  /** Tells the real scan's task how to read what {@link #merging} broadcasts. */
  final RuntimeValuesInfo broadcast = new RuntimeValuesInfo();

  /**
   * Copies the real scan, as far as its aggregation.
   *
   * @param number of both vertices, which no other has
   * @param columns those of the table that the copy has to read
   * @param expressions the keys and the aggregate's argument, in the aggregation's mode
   */
  public FirstPassVertices(
      MapWork real, int number, Set<String> columns, FirstPassSpec spec, List<?> expressions) {
    this.spec = spec;
    CompilationOpContext context = real.getAnyRootOperator().getCompilationOpContext();
    sketching = (MapWork) SerializationUtilities.cloneBaseWork(real);
    sketching.setName("Map " + number);
    merging = new ReduceWork("Reducer " + number);

    Operator<?> sketch = summary(context, "FirstPass", expressions);
    ReduceSinkDesc toMerging = addSink(sketch, merging.getName());
    replaceAggregation(sketch);
    readOnly(columns, (TableScanDesc) sketching.getAnyRootOperator().getConf());

    Operator<?> merge = summary(context, "SketchMerger", singletonList(column("VALUE." + COLUMN)));
    ReduceSinkDesc toReal = addSink(merge, real.getName());
    merging.setReducer(merge);
    merging.setNumReduceTasks(1);
    merging.setLlapMode(real.getLlapMode());
    merging.setKeyDesc(toMerging.getKeySerializeInfo());
    merging.getTagToValueDesc().add(toMerging.getValueSerializeInfo());
    merging.getTagToInput().put(0, sketching.getName());

    broadcast.setTableDesc(toReal.getValueSerializeInfo());
    broadcast.setDynamicValueIDs(new ArrayList<>(singletonList(spec.id)));
    broadcast.setColExprs(new ArrayList<>(singletonList(column(COLUMN))));
  }

  private Operator<?> summary(CompilationOpContext context, String logic, List<?> expressions) {
    TopNSummary summary =
        new TopNSummary(context, "io.hivetopn.exec." + logic, spec.encode(), expressions);
    // Never evaluated. EXPLAIN shows it as the projection.
    List<ExprNodeDesc> shown =
        new ArrayList<>(singletonList(new ExprNodeConstantDesc("hive-topn")));
    summary.setConf(new SelectDesc(shown, new ArrayList<>(singletonList(COLUMN))));
    return summary;
  }

  private void replaceAggregation(Operator<?> sketch) {
    Vertex copy = new Vertex(sketching);
    for (Operator<?> operator : copy.operators) {
      // EXPLAIN ANALYZE would add its rows to those of the original.
      operator.getConf().setRuntimeStatsTmpDir(null);
      if (Operators.isHashAggregation(operator)) {
        Splicing.replace(copy, operator, sketch);
        return;
      }
      if (Features.isTopNKey(operator)) {
        Splicing.bypass(copy, operator);
      }
    }
  }

  private static ReduceSinkDesc addSink(Operator<?> parent, String target) {
    ReduceSinkDesc desc = new ReduceSinkDesc();
    Setters.sendOnly(desc, column(COLUMN));
    desc.setDistinctColumnIndices(new ArrayList<>());
    desc.setTag(-1);
    desc.setNumReducers(1);
    desc.setOutputName(target);
    desc.setKeySerializeInfo(PlanUtils.getReduceKeyTableDesc(emptyList(), "", ""));
    desc.setValueSerializeInfo(
        PlanUtils.getReduceValueTableDesc(singletonList(new FieldSchema(COLUMN, "binary", ""))));
    ReduceSinkOperator sink = new ReduceSinkOperator(parent.getCompilationOpContext());
    sink.setConf(desc);
    sink.getParentOperators().add(parent);
    parent.getChildOperators().add(sink);
    return desc;
  }

  private static void readOnly(Set<String> columns, TableScanDesc scan) {
    List<Integer> ids = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < scan.getNeededColumns().size(); i++) {
      if (columns.contains(scan.getNeededColumns().get(i))) {
        ids.add(scan.getNeededColumnIDs().get(i));
        names.add(scan.getNeededColumns().get(i));
      }
    }
    scan.setNeededColumnIDs(ids);
    scan.setNeededColumns(names);
  }

  private static ExprNodeColumnDesc column(String name) {
    return new ExprNodeColumnDesc(TypeInfoFactory.binaryTypeInfo, name, null, false);
  }
}
