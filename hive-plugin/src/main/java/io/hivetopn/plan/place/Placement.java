package io.hivetopn.plan.place;

import io.hivetopn.compat.Getters;
import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.plan.demand.ColumnNames;
import io.hivetopn.plan.demand.Demands;
import io.hivetopn.plan.demand.KeptRows;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.rewrite.Edit;
import io.hivetopn.plan.rewrite.FilterInReader;
import io.hivetopn.plan.rewrite.Note;
import io.hivetopn.plan.rewrite.ReplaceSink;
import io.hivetopn.plan.rewrite.Shells;
import io.hivetopn.spec.ScanSpec;
import io.hivetopn.spec.SinkSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;

/** Decides which sinks become ours, and how far their cutoffs go. */
public final class Placement {
  private final UUID query = UUID.randomUUID();
  private final PlanGraph graph;
  private final Demands demands;
  private final ColumnNames names;
  private final HiveConf conf;
  private final Options options;

  public final List<Edit> edits = new ArrayList<>();

  /** What is said beside the edits. */
  public final List<Note> notes = new ArrayList<>();

  public Placement(
      PlanGraph graph, Demands demands, ColumnNames names, HiveConf conf, Options options) {
    this.graph = graph;
    this.demands = demands;
    this.names = names;
    this.conf = conf;
    this.options = options;
  }

  /** Adds the vertex's edits and notes, and returns the sinks that will be replaced. */
  public Set<Operator<?>> prune(Vertex vertex) throws HiveException {
    Map<Operator<?>, KeptRows> pruned = new LinkedHashMap<>();
    for (Operator<?> operator : vertex.operators) {
      if (sortsForLimitOrWindow(operator)) {
        Operator<ReduceSinkDesc> sink = Operators.asSink(operator);
        Outcome<KeptRows> kept =
            demands.keptBy(sink).then(rows -> ifReplaceable(sink, rows, vertex));
        if (kept.isProved()) {
          pruned.put(sink, kept.get());
        } else {
          notes.add(new Note(sink, Note.Topic.NOT_PRUNED, "not pruned: " + kept.reason()));
        }
      }
    }
    for (Map.Entry<Operator<?>, KeptRows> sink : pruned.entrySet()) {
      replace(Operators.asSink(sink.getKey()), sink.getValue(), vertex, pruned.size());
    }
    return pruned.keySet();
  }

  /** A sink with a tag feeds a join. */
  private boolean sortsForLimitOrWindow(Operator<?> operator) {
    return operator.getIsReduceSink()
        && Operators.asSink(operator).getConf().getTag() == -1
        && !Getters.keys(Operators.asSink(operator).getConf()).isEmpty()
        && graph.leadsToLimitOrWindow(operator);
  }

  private Outcome<KeptRows> ifReplaceable(
      Operator<ReduceSinkDesc> sink, KeptRows kept, Vertex vertex) {
    ReduceSinkDesc desc = sink.getConf();
    if (kept.order.isEmpty() && kept.bound.policy().keepsTies() && kept.bound.k() > 0) {
      return Outcome.refused(Reason.ALL_ROWS_TIE);
    }
    if (vertex.work.getLlapMode()) {
      return Outcome.refused(Reason.LLAP);
    }
    if (!JarShipping.reachesTasks(conf)) {
      return Outcome.refused(Reason.NOT_SHIPPED);
    }
    if ((desc.getBucketCols() != null && !desc.getBucketCols().isEmpty())
        || (desc.getWriteType() != null && desc.getWriteType() != AcidUtils.Operation.NOT_ACID)) {
      return Outcome.refused(Reason.FILLS_BUCKETS);
    }
    return Shells.knows(sink)
        ? Outcome.of(kept)
        : Outcome.refused(
            Reason.UNKNOWN_SINK,
            sink.getClass().getName(),
            desc.getKeySerializeInfo().getSerdeClassName());
  }

  /** The sinks of one task share its budget in equal parts. */
  private void replace(Operator<ReduceSinkDesc> sink, KeptRows kept, Vertex vertex, int sinks)
      throws HiveException {
    CutoffId id =
        vertex.work instanceof MapWork
            ? placeCutoffs(sink, kept, vertex)
            : idOf(sink, CutoffId.Scope.TASK);
    SinkSpec spec =
        new SinkSpec(
            id,
            kept.bound,
            kept.group.size(),
            kept.order.size(),
            options.memoryFraction / sinks,
            options.memoryMaxBytes / sinks);
    edits.add(new ReplaceSink(sink, vertex, spec, kept.describe(sink, names)));
  }

  /** Decides whether a map task's cutoffs go to its reader, and to other tasks. */
  private CutoffId placeCutoffs(Operator<ReduceSinkDesc> sink, KeptRows kept, Vertex vertex) {
    Outcome<ScanChain> chain = ScanChain.before(sink, vertex);
    Outcome<InputGuarantees> input = chain.map(proved -> new InputGuarantees(proved, conf));
    Outcome<ScanChain> carried =
        options.carryEnabled
            ? input.then(InputGuarantees::everyRowRepeats)
            : Outcome.refused(Reason.SWITCHED_OFF, Options.CARRY_ENABLED);
    CutoffId id = idOf(sink, carried.isProved() ? CutoffId.Scope.QUERY : CutoffId.Scope.TASK);
    Outcome<ScanSpec> scan =
        options.scanEnabled
            ? input.then(
                proved -> new ReaderPlacement(chain.get(), proved, conf).specFor(sink, kept, id))
            : Outcome.refused(Reason.SWITCHED_OFF, Options.SCAN_ENABLED);

    if (scan.isProved()) {
      edits.add(new FilterInReader(chain.get().work, chain.get().scanOperator, sink, scan.get()));
    } else {
      notes.add(new Note(sink, Note.Topic.SCAN, "off: " + scan.reason()));
    }
    if (carried.isProved()) {
      notes.add(new Note(sink, Note.Topic.CARRY, "cutoffs are carried from task to task"));
    } else if (!carried.reason().equals(scan.reason())) {
      notes.add(new Note(sink, Note.Topic.CARRY, "off: " + carried.reason()));
    }
    return id;
  }

  private CutoffId idOf(Operator<?> sink, CutoffId.Scope scope) {
    // The branches of a union can be copies of one operator, with one id.
    return new CutoffId(query, sink.getOperatorId() + "-" + edits.size(), scope);
  }
}
