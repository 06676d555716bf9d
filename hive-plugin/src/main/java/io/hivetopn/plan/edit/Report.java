package io.hivetopn.plan.edit;

import static java.util.Arrays.asList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.PlanGraph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.ExplainWork;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.jspecify.annotations.Nullable;

/** What the jar says about one plan, in the log, in a dry run and in {@code EXPLAIN}. */
final class Report {

  private final PlanGraph graph;

  /** By the sink or limit that shows them, in the order of the plan. */
  private final Map<Operator<?>, List<Note>> notes = new LinkedHashMap<>();

  /** Must be made before the plan is edited. */
  Report(PlanGraph graph, List<Note> all) {
    this.graph = graph;
    graph.operators().forEach(operator -> notes.put(operator, new ArrayList<>()));
    all.stream()
        .sorted(Comparator.comparing(note -> note.topic))
        .forEach(note -> requireNonNull(notes.get(placeOf(note.operator))).add(note));
    notes.values().removeIf(List::isEmpty);
    notes.values().forEach(Report::dropRedundant);
  }

  /**
   * A shuffle with a filter is pruned, and a reason is given once, however much it switches off.
   */
  private static void dropRedundant(List<Note> own) {
    if (own.stream().anyMatch(note -> note.topic == Note.Topic.FILTER)) {
      own.removeIf(note -> note.topic == Note.Topic.NOT_PRUNED);
    }
    Set<List<Object>> said = new HashSet<>();
    own.removeIf(note -> note.isOff() && !said.add(asList(note.operator, note.text)));
  }

  /** Such as "RS[4] of Map 1: keeps 3 rows; scan: off: the table is sampled", for each sink. */
  List<String> logLines() {
    List<String> lines = new ArrayList<>();
    notes.forEach(
        (place, own) ->
            lines.add(
                place
                    + " of "
                    + vertexOf(place)
                    + ": "
                    + own.stream().map(Note::withTopic).collect(joining("; "))));
    return lines;
  }

  /** What would be done, on one line. */
  String dryRun() {
    List<String> parts = new ArrayList<>();
    addPart(parts, "would prune", Note.Topic.PRUNED);
    addPart(parts, "would prune", Note.Topic.FILTER);
    addPart(parts, "would remove", Note.Topic.REMOVED);

    if (parts.isEmpty()) {
      parts.add("would neither prune nor remove");
    }
    addPart(parts, "would replace", Note.Topic.REPLACED);
    addPart(parts, "would change", Note.Topic.CHANGED);
    addPart(parts, "the shuffle", Note.Topic.BLOCKS);
    addPart(parts, "would leave", Note.Topic.NOT_PRUNED);
    addPart(parts, "would leave", Note.Topic.NO_FILTER);
    return String.join("; ", parts);
  }

  /** Adds our lines to a plan that is about to be printed, after its edits. */
  void addTo(ExplainWork explain, PlanGraph edited) {
    // A shell has the descriptor of the sink that it replaced.
    IdentityHashMap<OperatorDesc, List<Note>> byDesc = new IdentityHashMap<>();
    notes.forEach((place, own) -> byDesc.put(place.getConf(), own));
    edited
        .operators()
        .filter(operator -> byDesc.containsKey(operator.getConf()))
        .forEach(
            operator ->
                show(
                    operator,
                    requireNonNull(byDesc.get(operator.getConf())),
                    explain.isFormatted()));
    // The user level runs all of an operator's attributes together. Its heading can hold lines.
    if (explain.isUserLevelExplain() && !notes.isEmpty()) {
      List<String> heading = new ArrayList<>();
      Optional.ofNullable(explain.getCboInfo()).ifPresent(heading::add);
      notes.forEach((place, own) -> own.forEach(note -> heading.add(headingLine(note))));
      explain.setCboInfo(String.join("\n", heading));
    }
  }

  private String headingLine(Note note) {
    return ("hive-topn " + note.topic.word).trim()
        + ": "
        + note.text
        + " ["
        + vertexOf(note.operator)
        + "]";
  }

  private void addPart(List<String> parts, String verb, Note.Topic topic) {
    notes.values().stream()
        .flatMap(List::stream)
        .filter(note -> note.topic == topic)
        .forEach(
            note -> parts.add(verb + " in " + vertexOf(note.operator) + " [" + note.text + "]"));
  }

  private String vertexOf(Operator<?> operator) {
    return graph.vertexOf(operator).name();
  }

  /** Hive prints nothing of ours on other operators, so their notes go to the nearest shuffle. */
  private Operator<?> placeOf(Operator<?> operator) {
    if (operator.getIsReduceSink() || operator.getConf() instanceof LimitDesc) {
      return operator;
    }
    Operator<?> place = Operators.isWindow(operator) ? null : sinkAfter(operator);
    return Optional.<Operator<?>>ofNullable(place == null ? sinkBefore(operator) : place)
        .orElse(operator);
  }

  private @Nullable Operator<?> sinkAfter(Operator<?> operator) {
    return operator.getIsReduceSink()
        ? operator
        : graph.consumers(operator).stream()
            .<Operator<?>>map(this::sinkAfter)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
  }

  private @Nullable Operator<?> sinkBefore(Operator<?> operator) {
    Operator<?> producer = graph.producer(operator, 0);
    return producer == null || producer.getIsReduceSink() ? producer : sinkBefore(producer);
  }

  @SuppressWarnings("unchecked") // The descriptor tells the operator's type.
  private static void show(Operator<?> operator, List<Note> notes, boolean isJson) {
    if (operator.getIsReduceSink()) {
      Operator<ReduceSinkDesc> sink = Operators.asSink(operator);
      sink.setConf(new ExplainedSinkDesc(sink.getConf(), notes, isJson));
    } else if (operator.getConf() instanceof LimitDesc) {
      Operator<LimitDesc> limit = (Operator<LimitDesc>) operator;
      limit.setConf(new ExplainedLimitDesc(limit.getConf(), notes, isJson));
    }
  }
}
