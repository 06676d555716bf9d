package io.hivetopn.firstpass;

import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.joining;

import io.hivetopn.compat.Setters;
import io.hivetopn.plan.Plan;
import io.hivetopn.plan.edit.InputFormats;
import io.hivetopn.plan.edit.Splicing;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.stage.ScanChain;
import io.hivetopn.shell.TopNSummary;
import io.hivetopn.sketch.Sketch;
import io.hivetopn.task.Specs;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.parse.RuntimeValuesInfo;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.Statistics;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty.EdgeType;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * The vertices of a first pass.
 *
 * <pre>
 * Map 4:      scan, filter, project ──> sketch ──> sink
 * Combiner 4: merge some of the sketches ──> sink          only for a table of thousands of tasks
 * Reducer 4:  merge the sketches ──> sink
 * </pre>
 */
final class FirstPassVertices {
  private static final String COLUMN = "_col0";

  /** Of Hive's estimate of a table, which is of its rows in memory. Few tasks read less. */
  private static final long BYTES_PER_TASK = 256 << 20;

  /** What one task fetches and merges in a few seconds. */
  private static final long SKETCH_BYTES_PER_MERGER = 256 << 20;

  final MapWork sketching;

  /** What joins them to each other and to the query, and cannot fail. */
  private final List<Runnable> links;

  private FirstPassVertices(MapWork sketching, List<Runnable> links) {
    this.sketching = sketching;
    this.links = links;
  }

  /**
   * Copies the query's own scan, as far as its aggregation.
   *
   * @param columns those of the table that the copy has to read
   * @param expressions the keys and the aggregate's argument, in the aggregation's mode
   */
  static FirstPassVertices copying(
      ScanChain chain, Set<String> columns, FirstPassSpec spec, List<?> expressions, Plan plan) {
    MapWork own = chain.work;
    Vertex vertex = plan.graph.vertexOf(chain.scanOperator);
    TezWork dag = plan.graph.dagOf(vertex);
    int number = plan.graph.newNumberFor(vertex);

    MapWork sketching = (MapWork) SerializationUtilities.cloneBaseWork(own);
    sketching.setName("Map " + number);
    Operator<?> last = summary(own, FirstPass.class, spec, expressions);
    replaceAggregation(sketching, last);
    readOnly(columns, (TableScanDesc) sketching.getAnyRootOperator().getConf());

    List<Runnable> links = new ArrayList<>();
    ListingSpec listing =
        new ListingSpec(
            spec.id,
            chain.scan.getNeededColumnIDs().stream().map(String::valueOf).collect(joining(",")),
            String.join(",", chain.scan.getNeededColumns()));
    boolean isText = TextTables.isPlainText(chain);
    for (MapWork scan : asList(own, sketching)) {
      links.add(
          isText
              ? InputFormats.replacingText(scan, listing, SharedTextListing.class, plan.conf)
              : InputFormats.replacing(scan, listing, any -> SharedListing.class, plan.conf));
    }
    links.add(() -> dag.add(sketching));

    BaseWork sender = sketching;
    int combiners = combinersFor(chain, spec);
    for (int tasks : combiners > 1 ? asList(combiners, 1) : singletonList(1)) {
      ReduceWork merging = new ReduceWork((tasks > 1 ? "Combiner " : "Reducer ") + number);
      ReduceSinkDesc sink = addSink(last, merging.getName());
      Class<?> logic = tasks > 1 ? SketchMerger.Combiner.class : SketchMerger.class;
      last = summary(own, logic, spec, singletonList(column("VALUE." + COLUMN)));
      merging.setReducer(last);
      merging.setNumReduceTasks(tasks);
      merging.setLlapMode(own.getLlapMode());
      merging.setKeyDesc(sink.getKeySerializeInfo());
      merging.getTagToValueDesc().add(sink.getValueSerializeInfo());
      merging.getTagToInput().put(0, sender.getName());
      links.add(() -> dag.add(merging));
      links.add(connecting(dag, sender, merging, EdgeType.CUSTOM_SIMPLE_EDGE));
      sender = merging;
    }

    // Tells the tasks of the query's own scan how to read what is broadcast.
    RuntimeValuesInfo broadcast = new RuntimeValuesInfo();
    broadcast.setTableDesc(addSink(last, own.getName()).getValueSerializeInfo());
    broadcast.setDynamicValueIDs(new ArrayList<>(singletonList(spec.id)));
    broadcast.setColExprs(new ArrayList<>(singletonList(column(COLUMN))));
    String merger = sender.getName();
    links.add(connecting(dag, sender, own, EdgeType.BROADCAST_EDGE));
    links.add(() -> own.setInputSourceToRuntimeValuesInfo(merger, broadcast));
    return new FirstPassVertices(sketching, links);
  }

  void link() {
    links.forEach(Runnable::run);
  }

  String describe() {
    List<String> columns =
        ((TableScanDesc) sketching.getAnyRootOperator().getConf()).getNeededColumns();
    return sketching.getName()
        + " reads "
        + (columns.isEmpty() ? "no column" : String.join(", ", columns))
        + " to bound each group";
  }

  /** The sketches of 10,000 tasks are gigabytes, which one reducer should not have to fetch. */
  private static int combinersFor(ScanChain chain, FirstPassSpec spec) {
    Statistics table = chain.scanOperator.getStatistics();
    double tasks = table == null ? 1 : (double) table.getDataSize() / BYTES_PER_TASK;
    double bytes = tasks * Sketch.bucketsFor(spec.k, Long.MAX_VALUE) * Double.BYTES;
    // The last merger gets a sketch from each.
    return (int) Math.ceil(Math.min(bytes / SKETCH_BYTES_PER_MERGER, Math.sqrt(tasks)));
  }

  private static Runnable connecting(TezWork dag, BaseWork from, BaseWork to, EdgeType edge) {
    return () -> dag.connect(from, to, new TezEdgeProperty(edge));
  }

  private static Operator<?> summary(
      MapWork own, Class<?> logic, FirstPassSpec spec, List<?> expressions) {
    TopNSummary summary =
        new TopNSummary(
            own.getAnyRootOperator().getCompilationOpContext(),
            logic.getName(),
            Specs.write(spec),
            expressions);
    summary.setConf(Splicing.standInProjection());
    return summary;
  }

  private static void replaceAggregation(MapWork sketching, Operator<?> sketch) {
    Vertex copy = new Vertex(sketching);
    for (Operator<?> operator : copy.operators) {
      // EXPLAIN ANALYZE would add its rows to those of the original.
      operator.getConf().setRuntimeStatsTmpDir(null);
      if (Operators.isHashAggregation(operator)) {
        Splicing.replace(copy, operator, sketch);
        return;
      }
      if (Operators.isTopNKey(operator)) {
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
