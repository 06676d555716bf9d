package io.hivetopn.plan.rewrite;

import static java.util.Arrays.asList;
import static java.util.stream.Collectors.joining;

import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.spec.ListingSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty.EdgeType;
import org.apache.hadoop.hive.ql.plan.TezWork;

/** Makes a map vertex wait for a first pass, and drop the groups that it rules out. */
public final class AddFirstPass extends Edit {
  private final Operator<?> aggregation;
  private final Vertex vertex;
  private final TezWork dag;
  private final FirstPassVertices added;
  private final Operator<?> filter;
  private final String description;
  private final List<Runnable> sharingFiles = new ArrayList<>();

  /**
   * For a map vertex with one scan.
   *
   * @param expressions as for {@link InsertFilter}
   */
  public AddFirstPass(
      Operator<?> aggregation,
      Vertex vertex,
      TezWork dag,
      FirstPassVertices added,
      List<?> expressions,
      String description,
      Configuration conf) {
    this.aggregation = aggregation;
    this.vertex = vertex;
    this.dag = dag;
    this.added = added;
    this.description = description;
    filter = Shells.filterBeside(aggregation, "CandidateFilter", added.spec.encode(), expressions);
    TableScanDesc desc = (TableScanDesc) vertex.work.getAnyRootOperator().getConf();
    ListingSpec listing =
        new ListingSpec(
            added.spec.id,
            desc.getNeededColumnIDs().stream().map(String::valueOf).collect(joining(",")),
            String.join(",", desc.getNeededColumns()));
    for (MapWork work : asList((MapWork) vertex.work, added.sketching)) {
      sharingFiles.add(InputFormats.replacing(work, listing.toProperties(), false, conf));
    }
  }

  @Override
  void apply() {
    sharingFiles.forEach(Runnable::run);
    Splicing.insertBefore(vertex, aggregation, filter);
    dag.add(added.sketching);
    dag.add(added.merging);
    dag.connect(added.sketching, added.merging, new TezEdgeProperty(EdgeType.CUSTOM_SIMPLE_EDGE));
    dag.connect(added.merging, vertex.work, new TezEdgeProperty(EdgeType.BROADCAST_EDGE));
    vertex.work.setInputSourceToRuntimeValuesInfo(added.merging.getName(), added.broadcast);
  }

  @Override
  List<Note> notes() {
    String columns =
        String.join(
            ", ",
            ((TableScanDesc) added.sketching.getAnyRootOperator().getConf()).getNeededColumns());
    return asList(
        new Note(aggregation, Note.Topic.FILTER, description),
        new Note(
            aggregation,
            Note.Topic.FIRST_PASS,
            added.sketching.getName()
                + " reads "
                + (columns.isEmpty() ? "no column" : columns)
                + " to bound each group"));
  }

  @Override
  Operator<?> firstAffected() {
    return aggregation;
  }

  /** Hive takes them for the originals, and they stop early if the first pass gives up. */
  @Override
  Set<Operator<?>> copies() {
    return new Vertex(added.sketching).operators;
  }
}
