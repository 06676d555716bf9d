package io.hivetopn.plan.place;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import io.hivetopn.compat.Features;
import io.hivetopn.cutoff.CutoffId;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.rewrite.Edit;
import io.hivetopn.plan.rewrite.Note;
import io.hivetopn.plan.rewrite.ReadLess;
import io.hivetopn.spec.FileFormat;
import io.hivetopn.spec.RowTest;
import io.hivetopn.spec.ScanSpec;
import io.hivetopn.spec.ScanSpec.Trait;
import io.hivetopn.spec.ZoneKey;
import io.hivetopn.store.Bound;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
import org.apache.hadoop.hive.ql.io.HiveInputFormat;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.TableScanDesc;

/** Decides what a table scan does with the cutoffs of a sink or a filter. */
final class ScanPlacement {
  private final ScanChain chain;
  private final Stage stage;
  private final HiveConf conf;

  /** Whether the ORC reader tests rows. */
  final Outcome<RowTest> rowTest;

  /** Whether zones are skipped or moved. */
  final Outcome<List<ZoneKey>> zoneKeys;

  private final ScanSpec spec;

  /**
   * For the stage at the end of the guarantees' chain.
   *
   * @param everyRowCountsLater whether each row that leaves the chain counts towards k
   */
  ScanPlacement(
      InputGuarantees input,
      Stage stage,
      Bound bound,
      boolean everyRowCountsLater,
      CutoffId id,
      Vertex vertex,
      HiveConf conf) {
    chain = input.chain;
    this.stage = stage;
    this.conf = conf;
    Outcome<ScanChain> replaceable =
        input.readerShowsEveryRow.then(same -> ifFormatIsReplaceable(chain, conf));
    rowTest = replaceable.then(same -> RowTestRule.testFor(stage, chain, conf));
    ScanSpec withoutKeys =
        new ScanSpec(
            id, bound, emptyList(), null, traits(everyRowCountsLater && input.everyRowCounts()));
    zoneKeys =
        replaceable
            .then(same -> ifSplitsAreFree(vertex, withoutKeys))
            .then(same -> ZoneKeyRule.keysOf(stage, chain));
    spec =
        withoutKeys.with(
            zoneKeys.isProved() ? zoneKeys.get() : emptyList(),
            rowTest.isProved() ? rowTest.get() : null);
  }

  /** With the notes of what it does, for that operator. */
  Optional<Edit> edit(Operator<?> source) {
    List<Note> notes = new ArrayList<>();
    if (rowTest.isProved()) {
      notes.add(new Note(source, Note.Topic.SCAN, "the ORC reader applies the cutoff"));
    }
    if (zoneKeys.isProved()) {
      notes.add(new Note(source, Note.Topic.SKIP, describeSkipping()));
    }
    return notes.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new ReadLess(
                chain.work, chain.scanOperator, spec, combinesFiles(chain, conf), notes, conf));
  }

  private String describeSkipping() {
    if (spec.has(Trait.HAS_GROUPS)) {
      return "nothing, as any zone may hold a group's best row; the best zones are read first";
    }
    List<FileFormat> formats =
        chain.partitions().stream().map(FileFormat::of).filter(Objects::nonNull).collect(toList());
    List<String> zones = new ArrayList<>();
    if (chain.scan.getTableMetadata().isPartitioned()) {
      zones.add("partitions");
    }
    zones.add("files");
    if (combinesFiles(chain, conf)) {
      return String.join(", ", zones) + ", by a cutoff that statistics prove";
    }
    boolean opensFiles = spec.has(Trait.OPENS_FILES);
    if (formats.contains(FileFormat.ORC)) {
      zones.add("stripes");
    }
    if (opensFiles || formats.contains(FileFormat.PARQUET)) {
      zones.add("row groups");
    }
    if (opensFiles && formats.contains(FileFormat.PARQUET)) {
      zones.add("pages");
    }
    return String.join(", ", zones)
        + (spec.statisticsProveABound()
            ? ", by a cutoff that statistics prove"
            : ", by each task's cutoff, reading the best first");
  }

  private Set<Trait> traits(boolean everyRowCounts) {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    if (everyRowCounts) {
      traits.add(Trait.EVERY_ROW_COUNTS);
    }
    if (!stage.group.stream().allMatch(key -> Expressions.isConstant(key.expression))) {
      traits.add(Trait.HAS_GROUPS);
    }
    if (chain.work.getLlapMode()) {
      traits.add(Trait.IN_LLAP);
    } else if (isTez(conf)
        && !Features.isHive3()
        && !chain.hasDeletes()
        && chain.filesAreReadInBatches()) {
      traits.add(Trait.OPENS_FILES);
    }
    return traits;
  }

  static Outcome<ScanChain> ifFormatIsReplaceable(ScanChain chain, HiveConf conf) {
    TableScanDesc scan = chain.scan;
    if (chain.partitions().stream().allMatch(partition -> FileFormat.of(partition) == null)) {
      return Outcome.refused(Reason.NO_STATISTICS);
    }
    // A scan that gathers statistics has one too, for the size of its rows.
    if (scan.isGatherStats()
        || (scan.getVirtualCols() != null && !scan.getVirtualCols().isEmpty())) {
      return Outcome.refused(Reason.VIRTUAL_COLUMN);
    }
    return combinesFiles(chain, conf)
            || splitMaker(chain, conf).equals(HiveInputFormat.class.getName())
        ? Outcome.of(chain)
        : Outcome.refused(Reason.OTHER_SPLITS, splitMaker(chain, conf));
  }

  private Outcome<ScanChain> ifSplitsAreFree(Vertex vertex, ScanSpec known) {
    // It may number the buckets by counting their files.
    if (vertex.operators.stream()
        .anyMatch(
            each ->
                Operators.isMapJoin(each) && ((MapJoinDesc) each.getConf()).isBucketMapJoin())) {
      return Outcome.refused(Reason.OTHER_SPLITS, "a bucket map join");
    }
    boolean isInLlap = known.has(Trait.IN_LLAP);
    // There no reader of ours runs, which a task's own cutoff would need.
    return (isInLlap || combinesFiles(chain, conf)) && !known.statisticsProveABound()
        ? Outcome.refused(Reason.NO_PROOF, isInLlap ? "LLAP" : "MapReduce")
        : Outcome.of(chain);
  }

  private static boolean combinesFiles(ScanChain chain, HiveConf conf) {
    return !isTez(conf) && splitMaker(chain, conf).equals(CombineHiveInputFormat.class.getName());
  }

  /** The input format of the whole vertex. */
  private static String splitMaker(ScanChain chain, HiveConf conf) {
    if (chain.work.isUseBucketizedHiveInputFormat()) {
      return "BucketizedHiveInputFormat";
    }
    return Objects.toString(
        chain.work.getInputformat(),
        conf.getTrimmed(isTez(conf) ? "hive.tez.input.format" : "hive.input.format", ""));
  }

  static boolean isTez(HiveConf conf) {
    return conf.get("hive.execution.engine", "").equals("tez");
  }
}
