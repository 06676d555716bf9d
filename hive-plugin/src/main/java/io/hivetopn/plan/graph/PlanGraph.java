package io.hivetopn.plan.graph;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import io.hivetopn.compat.Getters;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExplainWork;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MapredWork;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty.EdgeType;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.plan.UnionWork;
import org.jspecify.annotations.Nullable;

/** A statement's operators, with the links between vertices that Hive's compiler has cut. */
public final class PlanGraph {
  private final List<Vertex> vertices = new ArrayList<>();
  private final Map<Operator<?>, Vertex> vertexOfOperator = new HashMap<>();
  private final Map<Operator<?>, List<Operator<?>>> links = new HashMap<>();

  /** The sinks and files whose rows an operator gets from another vertex. */
  private final Map<Operator<?>, List<Operator<?>>> senders = new HashMap<>();

  private final Map<Operator<?>, Boolean> leadsToLimitOrWindow = new HashMap<>();
  private final List<TezWork> dags = new ArrayList<>();
  private @Nullable ExplainWork explain;

  public PlanGraph(List<Task<?>> rootTasks) {
    Set<Task<?>> seen = new HashSet<>();
    Deque<Task<?>> pending = new ArrayDeque<>(rootTasks);
    while (!pending.isEmpty()) {
      Task<?> task = pending.remove();
      if (!seen.add(task)) {
        continue;
      }
      Object work = task.getWork();
      if (work instanceof ExplainWork) {
        explain = (ExplainWork) work;
        pending.addAll(Getters.rootTasks((ExplainWork) work));
      } else if (work instanceof TezWork) {
        addDag((TezWork) work);
      } else if (work instanceof MapredWork) {
        addJob((MapredWork) work, dependents(task));
      }
      pending.addAll(dependents(task));
    }
    findSenders();
  }

  public List<Vertex> vertices() {
    return vertices;
  }

  public Vertex vertexOf(Operator<?> operator) {
    return Objects.requireNonNull(vertexOfOperator.get(operator), "an operator of no vertex");
  }

  public Stream<Operator<?>> operators() {
    return vertices.stream().flatMap(vertex -> vertex.operators.stream());
  }

  /** None on MapReduce. */
  public List<TezWork> dags() {
    return dags;
  }

  /** Only on Tez, and not of a merge join. */
  public TezWork dagOf(Vertex vertex) {
    return dags.stream()
        .filter(dag -> dag.getAllWork().contains(vertex.work))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(vertex.name() + " is of no DAG"));
  }

  /** A number that no vertex has in its name, as Map 1 has 1; and another for each vertex. */
  public int newNumberFor(Vertex vertex) {
    int highest =
        vertices.stream()
            .map(each -> each.name().replaceAll("\\D", ""))
            .filter(digits -> !digits.isEmpty())
            .mapToInt(Integer::parseInt)
            .max()
            .orElse(0);
    return highest + 1 + vertices.indexOf(vertex);
  }

  /** Null if the plan will be run, and not printed. */
  public @Nullable ExplainWork explain() {
    return explain;
  }

  /** The operators that get this one's rows. Empty where the rows leave the plan, or our sight. */
  public List<Operator<?>> consumers(Operator<?> operator) {
    return operator.getIsReduceSink() || operator.getConf() instanceof FileSinkDesc
        ? links.getOrDefault(operator, Collections.emptyList())
        : new ArrayList<>(operator.getChildOperators());
  }

  /**
   * The operator whose rows are this one's input, or null if that is out of our sight.
   *
   * @param input the table's place in a join, and otherwise 0
   */
  public @Nullable Operator<?> producer(Operator<?> operator, int input) {
    boolean isJoin = operator.getConf() instanceof JoinDesc;
    for (Operator<?> sender : senders(operator)) {
      if (!isJoin || Operators.asSink(sender).getConf().getTag() == input) {
        return sender;
      }
    }
    return operator.getNumParent() > input ? operator.getParentOperators().get(input) : null;
  }

  /**
   * The sinks or files that feed the first operator of a vertex: one for each branch of a union.
   */
  public List<Operator<?>> senders(Operator<?> operator) {
    return senders.getOrDefault(operator, emptyList());
  }

  public boolean leadsToLimitOrWindow(Operator<?> operator) {
    Boolean leads = leadsToLimitOrWindow.get(operator);
    if (leads == null) {
      leads =
          Operators.isLimitOrWindow(operator)
              || consumers(operator).stream().anyMatch(this::leadsToLimitOrWindow);
      leadsToLimitOrWindow.put(operator, leads);
    }
    return leads;
  }

  public boolean sortsForLimitOrWindow(Operator<?> operator) {
    return operator.getIsReduceSink()
        && Sinks.sortsOneInput(Operators.asSink(operator))
        && leadsToLimitOrWindow(operator);
  }

  private void findSenders() {
    operators()
        .filter(links::containsKey)
        .forEach(sender -> consumers(sender).forEach(consumer -> addSender(sender, consumer)));
    Map<String, Vertex> byName = new HashMap<>();
    vertices.forEach(vertex -> byName.put(vertex.name(), vertex));
    operators().forEach(join -> findBroadcasts(join, byName));
  }

  /** Links the sinks of a map join's small tables, which have no reducer, to the join. */
  private void findBroadcasts(Operator<?> join, Map<String, Vertex> byName) {
    Vertex vertex = vertexOf(join);
    sourcesOf(join)
        .forEach(
            (input, source) -> {
              Vertex from = byName.get(source);
              // Where two joins read one vertex, nothing says whether they share a sink.
              boolean isSoleReader =
                  vertex.operators.stream()
                          .flatMap(operator -> sourcesOf(operator).values().stream())
                          .filter(source::equals)
                          .count()
                      == 1;
              for (Operator<?> sink :
                  from == null ? Collections.<Operator<?>>emptySet() : from.operators) {
                if (sink.getIsReduceSink()
                    && Operators.asSink(sink).getConf().getTag() == input
                    && vertex.name().equals(Operators.asSink(sink).getConf().getOutputName())) {
                  addSender(sink, join);
                  if (isSoleReader) {
                    links.putIfAbsent(sink, singletonList(join));
                  }
                }
              }
            });
  }

  /** The names of the vertices that send a map join its small tables, by their places in it. */
  private static Map<Integer, String> sourcesOf(Operator<?> operator) {
    return operator.getConf() instanceof MapJoinDesc
        ? ((MapJoinDesc) operator.getConf()).getParentToInput()
        : Collections.emptyMap();
  }

  private void addSender(Operator<?> sender, Operator<?> consumer) {
    senders.computeIfAbsent(consumer, none -> new ArrayList<>()).add(sender);
  }

  private void addDag(TezWork dag) {
    dags.add(dag);
    for (BaseWork work : dag.getAllWork()) {
      for (Operator<?> operator : addVertex(work).operators) {
        if (operator.getIsReduceSink()) {
          link(operator, work, dag);
          // The branches of a union have no edges of their own: the union, their parent, has them.
          dag.getParents(work).stream()
              .filter(UnionWork.class::isInstance)
              .filter(union -> dag.getEdgeType(union, work) == EdgeType.CONTAINS)
              .forEach(union -> link(operator, union, dag));
        }
      }
    }
  }

  private void link(Operator<?> sink, BaseWork from, TezWork dag) {
    ReduceSinkDesc desc = (ReduceSinkDesc) sink.getConf();
    boolean hasNothingToSort = desc.getTag() == -1 && Getters.keys(desc).isEmpty();
    for (BaseWork to : dag.getChildren(from)) {
      ReduceWork target = reducerOf(from, to);
      // Where a window's reducer also has a map join, the small table's sink names it too. Only
      // the edge tells that broadcast from the window's shuffle.
      EdgeType edge = dag.getEdgeType(from, to);
      if (to.getName().equals(desc.getOutputName())
          && target != null
          && (edge == EdgeType.SIMPLE_EDGE
              || (edge == EdgeType.CUSTOM_SIMPLE_EDGE && hasNothingToSort))) {
        links.put(sink, Collections.singletonList(target.getReducer()));
      }
    }
  }

  /** A merge join of two aggregations has a reducer for each, and all go by one name. */
  private static @Nullable ReduceWork reducerOf(BaseWork from, BaseWork to) {
    List<BaseWork> works = Vertex.works(to);
    List<ReduceWork> reducers =
        works.stream()
            .filter(ReduceWork.class::isInstance)
            .map(ReduceWork.class::cast)
            .filter(work -> works.size() == 1 || work.getTagToInput().containsValue(from.getName()))
            .collect(toList());
    return reducers.size() == 1 ? reducers.get(0) : null;
  }

  private void addJob(MapredWork job, List<Task<?>> dependents) {
    List<Operator<?>> operators = new ArrayList<>(addVertex(job.getMapWork()).operators);
    ReduceWork reduce = job.getReduceWork();
    if (reduce != null) {
      operators.stream()
          .filter(Operator::getIsReduceSink)
          .forEach(sink -> links.put(sink, Collections.singletonList(reduce.getReducer())));
      operators.addAll(addVertex(reduce).operators);
    }
    // Any other kind of task might publish a file, or pick between readers of it.
    if (dependents.stream().allMatch(task -> task.getWork() instanceof MapredWork)) {
      for (Operator<?> operator : operators) {
        if (operator.getConf() instanceof FileSinkDesc) {
          Path file = ((FileSinkDesc) operator.getConf()).getDirName();
          links.put(operator, readers(file, dependents));
        }
      }
    }
  }

  /** MapReduce passes rows from one job to the next in a file. */
  private static List<Operator<?>> readers(Path file, List<Task<?>> jobs) {
    List<Operator<?>> scans = new ArrayList<>();
    for (Task<?> job : jobs) {
      MapWork map = ((MapredWork) job.getWork()).getMapWork();
      List<String> aliases = Getters.aliases(map).get(file);
      if (aliases == null || map.getMapRedLocalWork() != null) {
        return new ArrayList<>();
      }
      aliases.forEach(alias -> scans.add(Getters.scans(map).get(alias)));
    }
    return scans;
  }

  private Vertex addVertex(BaseWork work) {
    Vertex vertex = new Vertex(work);
    vertices.add(vertex);
    vertex.operators.forEach(operator -> vertexOfOperator.put(operator, vertex));
    return vertex;
  }

  /** The task's children, and the alternatives of a conditional task. */
  private static List<Task<?>> dependents(Task<?> task) {
    List<Task<?>> dependents = task.getDependentTasks();
    return dependents == null ? Collections.emptyList() : dependents;
  }
}
