package io.hivetopn.scan.rule;

import static java.util.Collections.emptyList;

import io.hivetopn.compat.Capability;
import io.hivetopn.cutoff.Counting;
import io.hivetopn.plan.Options;
import io.hivetopn.plan.Plan;
import io.hivetopn.plan.edit.Edit;
import io.hivetopn.plan.edit.InputFormats;
import io.hivetopn.plan.edit.Note;
import io.hivetopn.plan.graph.Expressions;
import io.hivetopn.plan.graph.FileFormat;
import io.hivetopn.plan.graph.Operators;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import io.hivetopn.plan.stage.CutoffSource;
import io.hivetopn.plan.stage.InputGuarantees;
import io.hivetopn.plan.stage.ScanChain;
import io.hivetopn.plan.stage.Stage;
import io.hivetopn.scan.RowTest;
import io.hivetopn.scan.ScanSpec;
import io.hivetopn.scan.ScanSpec.Trait;
import io.hivetopn.scan.orc.OrcScan;
import io.hivetopn.scan.parquet.ParquetScan;
import io.hivetopn.scan.zone.ZoneKey;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;

/**
 * The rule for the table scan before a sink or a filter: it skips the zones, and in ORC the rows,
 * that the cutoffs exclude.
 *
 * <pre>
 * SELECT * FROM events ORDER BY ts DESC LIMIT 100
 * </pre>
 *
 * then reads the one row group with the latest times.
 */
public final class ScanRule {
  private final ScanChain chain;
  private final Stage stage;
  private final CutoffSource source;
  private final Plan plan;

  private ScanRule(ScanChain chain, Stage stage, CutoffSource source, Plan plan) {
    this.chain = chain;
    this.stage = stage;
    this.source = source;
    this.plan = plan;
  }

  /** What the scan does with these cutoffs, and the reasons for what it does not. */
  public static Stream<Edit> edits(CutoffSource source, Plan plan) {
    if (!(source.vertex.work instanceof MapWork)) {
      return Stream.empty();
    }
    Stage first = source.feedback == null ? source.stage : source.feedback.stage;
    Outcome<ScanChain> chain =
        plan.options.scanEnabled
            ? ScanChain.before(first, source.vertex)
            : Outcome.refused(Reason.SWITCHED_OFF, Options.SCAN_ENABLED);
    return chain.isProved()
        ? new ScanRule(chain.get(), first, source, plan).edits()
        : Stream.of(Edit.saying(source.stage.operator, Note.Topic.SCAN, "off: " + chain.reason()));
  }

  private Stream<Edit> edits() {
    InputGuarantees input = InputGuarantees.of(chain, plan.conf);
    Counting counting =
        input.ofFiles(source.feedback == null ? source.counting : source.feedback.counting);
    ScanSpec bare = new ScanSpec(source.id, source.bound, emptyList(), null, counting, traits());
    Outcome<ScanChain> replaceable =
        input.readerShowsEveryRow.then(same -> chain.ifFormatIsReplaceable(plan));
    Outcome<RowTest> rowTest = replaceable.then(same -> RowTestRule.testFor(stage, chain, plan));
    Outcome<List<ZoneKey>> zoneKeys =
        replaceable
            .then(same -> ifSplitsAreFree(bare))
            .then(same -> ZoneKeyRule.keysOf(stage, chain));
    ScanSpec spec =
        bare.with(
            zoneKeys.isProved() ? zoneKeys.get() : emptyList(),
            rowTest.isProved() ? rowTest.get() : null);

    Stream<Edit> notes =
        Stream.of(
            saying(Note.Topic.SCAN, rowTest.map(any -> "the ORC reader applies the cutoff")),
            saying(
                spec.has(Trait.HAS_GROUPS) ? Note.Topic.BEST_FIRST : Note.Topic.SKIP,
                zoneKeys.map(any -> describeSkipping(spec))));
    return rowTest.isProved() || zoneKeys.isProved()
        ? Stream.concat(notes, Stream.of(readLess(spec)))
        : notes;
  }

  private Edit saying(Note.Topic topic, Outcome<String> done) {
    return Edit.saying(
        source.stage.operator, topic, done.isProved() ? done.get() : "off: " + done.reason());
  }

  private Edit readLess(ScanSpec spec) {
    return Edit.of(
        chain.scanOperator,
        chain.combinesFiles(plan)
            ? InputFormats.replacingCombiner(chain.work, spec)
            : InputFormats.replacing(
                chain.work,
                spec,
                format -> format == FileFormat.ORC ? OrcScan.class : ParquetScan.class,
                plan.conf));
  }

  private String describeSkipping(ScanSpec spec) {
    if (spec.has(Trait.HAS_GROUPS)) {
      return "nothing, as any zone may hold a group's best row; the best zones are read first";
    }
    List<String> zones = new ArrayList<>();
    if (chain.partitions().stream()
        .map(PartitionDesc::getPartSpec)
        .anyMatch(values -> values != null && !values.isEmpty())) {
      zones.add("partitions");
    }
    zones.add("files");
    if (!chain.combinesFiles(plan)) {
      boolean opensFiles = spec.has(Trait.OPENS_FILES);
      if (reads(FileFormat.ORC)) {
        zones.add("stripes");
      }
      if (opensFiles || reads(FileFormat.PARQUET)) {
        zones.add("row groups");
      }
      if (opensFiles && reads(FileFormat.PARQUET)) {
        zones.add("pages");
      }
    }
    return String.join(", ", zones)
        + (spec.statisticsProveABound()
            ? ", by a cutoff that statistics prove"
            : ", by each task's cutoff, reading the best first");
  }

  private boolean reads(FileFormat format) {
    return chain.partitions().stream().anyMatch(partition -> FileFormat.of(partition) == format);
  }

  private Set<Trait> traits() {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    if (!stage.group.stream().allMatch(key -> Expressions.isConstant(key.expression))) {
      traits.add(Trait.HAS_GROUPS);
    }
    if (plan.counters.fitsOurs()) {
      traits.add(Trait.HAS_COUNTERS);
    }
    if (chain.work.getLlapMode()) {
      traits.add(Trait.IN_LLAP);
    } else if (plan.isTez()
        && (Capability.ORC_READER.isPresent() || !reads(FileFormat.ORC))
        && (Capability.PARQUET_READER.isPresent() || !reads(FileFormat.PARQUET))
        && !chain.hasDeletes()
        && chain.filesAreReadInBatches()) {
      traits.add(Trait.OPENS_FILES);
    }
    return traits;
  }

  private Outcome<ScanChain> ifSplitsAreFree(ScanSpec known) {
    // It may number the buckets by counting their files.
    if (source.vertex.operators.stream()
        .anyMatch(
            each ->
                Operators.isMapJoin(each) && ((MapJoinDesc) each.getConf()).isBucketMapJoin())) {
      return Outcome.refused(Reason.OTHER_SPLITS, "a bucket map join");
    }
    boolean isInLlap = known.has(Trait.IN_LLAP);
    // There no reader of ours runs, which a task's own cutoff would need.
    return (isInLlap || chain.combinesFiles(plan)) && !known.statisticsProveABound()
        ? Outcome.refused(Reason.NO_PROOF, isInLlap ? "LLAP" : "MapReduce")
        : Outcome.of(chain);
  }
}
