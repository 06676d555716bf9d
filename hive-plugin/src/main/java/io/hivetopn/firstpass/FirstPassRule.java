package io.hivetopn.firstpass;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.hivetopn.key.BatchKeys;
import io.hivetopn.key.Direction;
import io.hivetopn.key.KeySpec;
import io.hivetopn.key.Magnitudes;
import io.hivetopn.plan.Options;
import io.hivetopn.plan.Plan;
import io.hivetopn.plan.demand.ColumnLineage;
import io.hivetopn.plan.demand.ColumnNames;
import io.hivetopn.plan.demand.Demand;
import io.hivetopn.plan.demand.NarrowTypes;
import io.hivetopn.plan.demand.SortKey;
import io.hivetopn.plan.edit.Edit;
import io.hivetopn.plan.edit.Note;
import io.hivetopn.plan.edit.Splicing;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.FileFormat;
import io.hivetopn.plan.graph.Hive3Vectors;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.stage.InputGuarantees;
import io.hivetopn.plan.stage.KeyAccess;
import io.hivetopn.plan.stage.ScanChain;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.SelectDesc;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.plan.VectorDesc;
import org.apache.hadoop.hive.ql.plan.VectorGroupByDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/**
 * The rule for groups that are ordered by an aggregate: they get a first pass, if that is sound and
 * is likely to pay.
 *
 * <pre>
 *                                          scan ──> sketch ──> merge ──┐ candidates
 * scan ──> GROUP BY          becomes       scan ──────────────────> filter ──> GROUP BY
 * </pre>
 */
public final class FirstPassRule {
  /** A sketch takes 64 buckets or more for each. */
  private static final int MAX_GROUPS = 10_000;

  /** The digits that Hive's sum of decimals has beyond its argument's. */
  private static final int SUM_DIGITS = 10;

  /** Hive counts two of these as one only if they have the same bytes, unlike 0.0 and -0.0. */
  private static final String DISTINCT_TYPES = "(tiny|small|big)?int|string";

  private final TopGroups top;
  private final Operator<?> ranked;
  private final Vertex vertex;
  private final Plan plan;

  private FirstPassRule(TopGroups top, Operator<?> ranked, Plan plan) {
    this.top = top;
    this.ranked = ranked;
    vertex = plan.graph.vertexOf(top.aggregation);
    this.plan = plan;
  }

  /**
   * A first pass, or the reason for none, for each such aggregation.
   *
   * @param isFiltered tells a sink whose rows a filter thins in one pass
   * @param seemMany tells from a table's files whether these keys have many values
   */
  public static Stream<Edit> edits(
      Vertex vertex,
      Predicate<Operator<?>> isFiltered,
      BiPredicate<ScanChain, List<ExprNodeDesc>> seemMany,
      Plan plan) {
    return vertex.operators.stream()
        .filter(plan.graph::sortsForLimitOrWindow)
        .filter(isFiltered.negate())
        .flatMap(
            sink ->
                aggregationsFedBy(sink, plan).stream()
                    .filter(each -> isRankedByAggregate(each, plan))
                    .limit(1)
                    .map(ranked -> editFor(sink, ranked, seemMany, plan)));
  }

  /** There are two where the groups of the first are counted without another shuffle. */
  private static List<Operator<?>> aggregationsFedBy(Operator<?> sink, Plan plan) {
    List<Operator<?>> found = new ArrayList<>();
    List<Operator<?>> next = plan.graph.consumers(sink);
    while (next.size() == 1) {
      Operator<?> operator = next.get(0);
      if (operator.getConf() instanceof GroupByDesc && !Operators.isHashAggregation(operator)) {
        found.add(operator);
      } else if (found.isEmpty() || !(operator.getConf() instanceof SelectDesc)) {
        break;
      }
      next = plan.graph.consumers(operator);
    }
    return found;
  }

  private static boolean isRankedByAggregate(Operator<?> ranked, Plan plan) {
    Outcome<Demand> demand = plan.demands.onOutput(ranked);
    return demand.isProved()
        && Stream.concat(
                demand.get().group.stream(),
                demand.get().order.stream().limit(1).map(key -> key.expression))
            .anyMatch(key -> ColumnLineage.onInput(key, ranked, 0) == null);
  }

  private static Edit editFor(
      Operator<?> sink,
      Operator<?> ranked,
      BiPredicate<ScanChain, List<ExprNodeDesc>> seemMany,
      Plan plan) {
    Outcome<Edit> edit =
        plan.ifEditable(plan.graph.vertexOf(sink))
            .then(same -> TopGroups.of(ranked, plan.demands.onOutput(ranked).get(), plan.graph))
            .map(top -> new FirstPassRule(top, ranked, plan))
            .then(rule -> rule.scan(seemMany).map(rule::edit));
    return edit.isProved()
        ? edit.get()
        : Edit.saying(sink, Note.Topic.FIRST_PASS, "off: " + edit.reason());
  }

  /** The scan, if it may be read twice, and is worth it. */
  private Outcome<ScanChain> scan(BiPredicate<ScanChain, List<ExprNodeDesc>> seemMany) {
    if (plan.options.firstPass == Options.FirstPass.FALSE) {
      return Outcome.refused(Reason.SWITCHED_OFF, Options.FIRST_PASS);
    }
    if (!plan.isTez()) {
      return Outcome.refused(Reason.NOT_TEZ);
    }
    if (top.k < 1 || top.k > MAX_GROUPS) {
      return Outcome.refused(Reason.TOO_MANY_WINNERS, MAX_GROUPS);
    }
    return plan.ifEditable(vertex)
        .then(same -> ScanChain.before(top.aggregation, top.expressions(), vertex))
        .then(this::ifTypesAreKnown)
        .then(
            chain ->
                Hive3Vectors.mayMisreadSelection(top.aggregation)
                    ? Outcome.<ScanChain>refused(Reason.MISREAD_SELECTION)
                    : Outcome.of(chain))
        .then(chain -> InputGuarantees.of(chain, plan.conf).everyRowRepeats())
        .then(chain -> ifListedOnce(chain, plan.graph.dagOf(vertex)))
        .then(
            chain ->
                plan.counters.fitsFirstPasses()
                    ? Outcome.of(chain)
                    : Outcome.refused(Reason.TOO_MANY_COUNTERS, plan.counters.limit))
        .then(
            chain ->
                plan.options.firstPass == Options.FirstPass.TRUE
                    ? Outcome.of(chain)
                    : FirstPassCosts.ifItPays(
                        top, ranked, chain, () -> seemMany.test(chain, top.keys), plan.conf));
  }

  private Edit edit(ScanChain chain) {
    KeyAccess access = new KeyAccess(top.aggregation);
    List<KeySpec> keys = new ArrayList<>();
    List<Object> expressions = new ArrayList<>();
    boolean isVectorized = top.aggregation instanceof VectorizationOperator;
    Function<ExprNodeDesc, KeySpec> find =
        key -> requireNonNull(access.find(SortKey.of(key, false, false)));
    if (isVectorized) {
      top.keys.stream().map(find).forEachOrdered(keys::add);
      expressions.addAll(access.expressions());
    } else {
      top.keys.forEach(key -> expressions.add(key.clone()));
    }
    List<Object> withArgument = new ArrayList<>(expressions);
    List<KeySpec> argument = new ArrayList<>();
    if (top.argument != null && top.isDistinctCount() && isVectorized) {
      argument.add(find.apply(top.argument));
      withArgument = new ArrayList<>(access.expressions());
    } else if (top.argument != null) {
      VectorExpression vectorized = isVectorized ? vectorizedArgument() : null;
      withArgument.add(vectorized == null ? top.argument.clone() : vectorized);
      argument.add(
          new KeySpec(
              // A count looks only for NULLs, whatever their type.
              top.function == FirstPassSpec.Aggregate.COUNT
                  ? TypeInfoFactory.voidTypeInfo
                  : top.argument.getTypeInfo(),
              vectorized == null ? top.keys.size() : vectorized.getOutputColumnNum(),
              new Direction(false, false)));
    }
    FirstPassSpec spec =
        new FirstPassSpec(
            UUID.randomUUID().toString(),
            top.k,
            top.function,
            top.order.nullsFirst(),
            overflow(),
            new BatchKeys(keys, argument),
            plan.shareOfOneIn(1));
    List<ExprNodeDesc> read = new ArrayList<>(top.keys);
    Optional.ofNullable(top.argument).ifPresent(read::add);
    Set<String> columns = chain.columnsToRun(read);
    FirstPassVertices added = FirstPassVertices.copying(chain, columns, spec, withArgument, plan);
    Operator<?> filter =
        Splicing.filterBeside(
            top.aggregation,
            CandidateFilter.class,
            spec,
            isVectorized ? expressions : withArgument);
    Runnable change =
        () -> {
          Splicing.insertBefore(vertex, top.aggregation, filter);
          added.link();
        };
    return Edit.of(
            top.aggregation,
            change,
            new Note(top.aggregation, Note.Topic.FILTER, describe(plan.names)),
            new Note(top.aggregation, Note.Topic.FIRST_PASS, added.describe()))
        // Hive takes them for the originals, and they stop early if the first pass gives up.
        .copying(new Vertex(added.sketching).operators);
  }

  /** Such as "keeps the groups of page that may be among the first 10 by count(*) DESC". */
  private String describe(ColumnNames names) {
    String argument = top.argument == null ? "*" : names.of(top.argument, top.aggregation);
    return String.format(
        Locale.ROOT,
        "keeps the groups of %s that may be among the first %d by %s",
        top.keys.stream().map(key -> names.of(key, top.aggregation)).collect(joining(", ")),
        top.k,
        top.order.describe(
            nameOfFunction() + (top.isDistinctCount() ? "(DISTINCT " : "(") + argument + ")"));
  }

  private VectorExpression vectorizedArgument() {
    VectorDesc desc = ((VectorizationOperator) top.aggregation).getVectorDesc();
    return ((VectorGroupByDesc) desc).getVecAggrDescs()[top.call].getInputExpression();
  }

  private Outcome<ScanChain> ifTypesAreKnown(ScanChain chain) {
    for (ExprNodeDesc key : top.keys) {
      // Two maps with the same entries in another order have other bytes.
      if (!ObjectInspectorUtils.compareSupported(key.getWritableObjectInspector())) {
        return Outcome.refused(Reason.UNBOUNDED_TYPE, "GROUP BY", key.getTypeString());
      }
    }
    ExprNodeDesc argument = top.argument;
    return argument == null || canBound(argument)
        ? Outcome.of(chain)
        : Outcome.refused(Reason.UNBOUNDED_TYPE, nameOfFunction(), argument.getTypeString());
  }

  private boolean canBound(ExprNodeDesc argument) {
    switch (top.function) {
      case COUNT:
        return true;
      case DISTINCT_COUNT:
        return argument.getTypeString().matches(DISTINCT_TYPES) && fitsItsType(argument);
      case SUM:
        return Magnitudes.canRead(argument.getTypeInfo())
            && FunctionRegistry.isNumericType((PrimitiveTypeInfo) argument.getTypeInfo())
            && !Expressions.isText(argument);
      default:
        return Magnitudes.canRead(argument.getTypeInfo()) && fitsItsType(argument);
    }
  }

  private boolean fitsItsType(ExprNodeDesc argument) {
    return !(top.aggregation instanceof VectorizationOperator
        && NarrowTypes.mayNotFit(argument, top.aggregation));
  }

  private double overflow() {
    TypeInfo type =
        top.argument == null ? TypeInfoFactory.longTypeInfo : top.argument.getTypeInfo();
    if (top.function == FirstPassSpec.Aggregate.SUM && type instanceof DecimalTypeInfo) {
      DecimalTypeInfo decimal = (DecimalTypeInfo) type;
      int digits = Math.min(HiveDecimal.MAX_PRECISION, decimal.precision() + SUM_DIGITS);
      return Math.pow(10, digits - decimal.scale());
    }
    return Expressions.isFloating(type) ? Double.MAX_VALUE : 0x1p63;
  }

  /** Both passes must read the same files, which only our input formats can see to. */
  private Outcome<ScanChain> ifListedOnce(ScanChain chain, TezWork dag) {
    if (chain.partitions().isEmpty()) {
      return Outcome.refused(Reason.NO_PARTITIONS);
    }
    if (!TextTables.isPlainText(chain)
        && chain.partitions().stream().anyMatch(partition -> FileFormat.of(partition) == null)) {
      return Outcome.refused(Reason.NOT_LISTED_ONCE);
    }
    // Another vertex prunes its partitions or its rows while the query runs.
    if (!dag.getParents(chain.work).isEmpty()
        || !chain.work.getEventSourceTableDescMap().isEmpty()) {
      return Outcome.refused(Reason.BEFORE_THE_SHUFFLE, "a join");
    }
    return chain.ifFormatMakesSplits(plan);
  }

  private String nameOfFunction() {
    return top.function.counts() ? "count" : top.function.name().toLowerCase(Locale.ROOT);
  }
}
