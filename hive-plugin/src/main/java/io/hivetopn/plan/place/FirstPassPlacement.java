package io.hivetopn.plan.place;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.hivetopn.key.BatchKeys;
import io.hivetopn.key.Direction;
import io.hivetopn.key.KeySpec;
import io.hivetopn.key.Magnitudes;
import io.hivetopn.plan.demand.ColumnNames;
import io.hivetopn.plan.demand.NarrowTypes;
import io.hivetopn.plan.demand.SortKey;
import io.hivetopn.plan.demand.TopGroups;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.PlanGraph;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.rewrite.AddFirstPass;
import io.hivetopn.plan.rewrite.Edit;
import io.hivetopn.plan.rewrite.FirstPassVertices;
import io.hivetopn.spec.FileFormat;
import io.hivetopn.spec.FirstPassSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.plan.VectorDesc;
import org.apache.hadoop.hive.ql.plan.VectorGroupByDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Decides whether an aggregation gets a first pass, and what that reads. */
final class FirstPassPlacement {
  /** A sketch takes 64 buckets or more for each. */
  private static final int MAX_GROUPS = 10_000;

  /** The digits that Hive's sum of decimals has beyond its argument's. */
  private static final int SUM_DIGITS = 10;

  private final TopGroups top;
  private final Operator<?> merging;
  private final HiveConf conf;
  private final Options options;

  FirstPassPlacement(TopGroups top, Operator<?> merging, HiveConf conf, Options options) {
    this.top = top;
    this.merging = merging;
    this.conf = conf;
    this.options = options;
  }

  /** The scan, if it may be read twice, and is worth it. */
  Outcome<ScanChain> scan(Vertex vertex, PlanGraph graph) {
    if (options.firstPass == Options.FirstPass.FALSE) {
      return Outcome.refused(Reason.SWITCHED_OFF, Options.FIRST_PASS);
    }
    if (!ScanPlacement.isTez(conf)) {
      return Outcome.refused(Reason.NOT_TEZ);
    }
    if (top.k < 1 || top.k > MAX_GROUPS) {
      return Outcome.refused(Reason.TOO_MANY_WINNERS, MAX_GROUPS);
    }
    return ScanChain.before(top.aggregation, top.expressions(), vertex)
        .then(this::ifTypesAreKnown)
        .then(chain -> new InputGuarantees(chain, conf).everyRowRepeats())
        .then(chain -> ifListedOnce(chain, graph.dagOf(vertex)))
        .then(
            chain ->
                options.firstPass == Options.FirstPass.TRUE
                    ? Outcome.of(chain)
                    : FirstPassCosts.ifItPays(top, merging, chain));
  }

  Edit edit(ScanChain chain, Vertex vertex, PlanGraph graph, ColumnNames names) {
    KeyAccess access = new KeyAccess(top.aggregation);
    List<KeySpec> keys = new ArrayList<>();
    List<Object> expressions = new ArrayList<>();
    boolean isVectorized = top.aggregation instanceof VectorizationOperator;
    if (isVectorized) {
      top.keys.forEach(key -> keys.add(requireNonNull(access.find(SortKey.of(key, false, false)))));
      expressions.addAll(access.expressions());
    } else {
      top.keys.forEach(key -> expressions.add(key.clone()));
    }
    List<Object> withArgument = new ArrayList<>(expressions);
    List<KeySpec> argument = new ArrayList<>();
    if (top.argument != null) {
      VectorExpression vectorized = isVectorized ? vectorizedArgument() : null;
      withArgument.add(vectorized == null ? top.argument.clone() : vectorized);
      argument.add(
          new KeySpec(
              // A count looks only for NULLs, and the name of a complex type could not be encoded.
              top.function == TopGroups.Function.COUNT
                  ? TypeInfoFactory.voidTypeInfo
                  : top.argument.getTypeInfo(),
              vectorized == null ? top.keys.size() : vectorized.getOutputColumnNum(),
              new Direction(false, false)));
    }
    FirstPassSpec spec =
        new FirstPassSpec(
            UUID.randomUUID().toString(),
            top.k,
            FirstPassSpec.Aggregate.valueOf(top.function.name()),
            top.order.nullsFirst(),
            overflow(),
            new BatchKeys(keys, argument),
            options.memory);
    List<ExprNodeDesc> read = new ArrayList<>(top.keys);
    Optional.ofNullable(top.argument).ifPresent(read::add);
    FirstPassVertices vertices =
        new FirstPassVertices(
            chain.work, graph.newNumberFor(vertex), chain.columnsToRun(read), spec, withArgument);
    return new AddFirstPass(
        top.aggregation,
        vertex,
        graph.dagOf(vertex),
        vertices,
        isVectorized ? expressions : withArgument,
        describe(names),
        conf);
  }

  /** Such as "keeps the groups of page that may be among the first 10 by count(*) DESC". */
  private String describe(ColumnNames names) {
    String argument = top.argument == null ? "*" : names.of(top.argument, top.aggregation);
    return String.format(
        Locale.ROOT,
        "keeps the groups of %s that may be among the first %d by %s",
        top.keys.stream().map(key -> names.of(key, top.aggregation)).collect(joining(", ")),
        top.k,
        top.order.describe(nameOfFunction() + "(" + argument + ")"));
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
      case SUM:
        return Magnitudes.canRead(argument.getTypeInfo())
            && FunctionRegistry.isNumericType((PrimitiveTypeInfo) argument.getTypeInfo())
            && !Expressions.isText(argument);
      default:
        return Magnitudes.canRead(argument.getTypeInfo())
            && !(top.aggregation instanceof VectorizationOperator
                && NarrowTypes.mayNotFit(argument, top.aggregation));
    }
  }

  private double overflow() {
    TypeInfo type =
        top.argument == null ? TypeInfoFactory.longTypeInfo : top.argument.getTypeInfo();
    if (top.function == TopGroups.Function.SUM && type instanceof DecimalTypeInfo) {
      DecimalTypeInfo decimal = (DecimalTypeInfo) type;
      int digits = Math.min(HiveDecimal.MAX_PRECISION, decimal.precision() + SUM_DIGITS);
      return Math.pow(10, digits - decimal.scale());
    }
    return Expressions.isFloating(type) ? Double.MAX_VALUE : 0x1p63;
  }

  /** Both passes must read the same files, which only our input formats can see to. */
  private Outcome<ScanChain> ifListedOnce(ScanChain chain, TezWork dag) {
    if (chain.partitions().isEmpty()
        || chain.partitions().stream().anyMatch(partition -> FileFormat.of(partition) == null)) {
      return Outcome.refused(Reason.NO_STATISTICS);
    }
    // Another vertex prunes its partitions or its rows while the query runs.
    if (!dag.getParents(chain.work).isEmpty()
        || !chain.work.getEventSourceTableDescMap().isEmpty()) {
      return Outcome.refused(Reason.BEFORE_THE_SHUFFLE, "a join");
    }
    return ScanPlacement.ifFormatIsReplaceable(chain, conf);
  }

  private String nameOfFunction() {
    return top.function.name().toLowerCase(Locale.ROOT);
  }
}
