package io.hivetopn.scan.orc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.emptyList;

import io.hivetopn.compat.Capability;
import io.hivetopn.scan.Extent;
import io.hivetopn.scan.Trust;
import io.hivetopn.scan.zone.Range;
import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.ZoneKey;
import io.hivetopn.scan.zone.ZoneKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The zones of one ORC file, from those of its statistics that can be trusted. */
final class OrcZones {
  private static final Logger LOG = LoggerFactory.getLogger(OrcZones.class);

  private final Reader file;
  private final ZoneKeys keys;
  private final OrcColumns columns;
  private final List<OrcProto.StripeStatistics> ofStripes;
  final Trust trust;

  OrcZones(Reader file, ZoneKeys keys, Configuration job) {
    this.file = file;
    this.keys = keys;
    columns = new OrcColumns(file.getSchema(), keys, job);
    ofStripes = stripeStatistics();
    trust = new Trust(writer());
  }

  /** Java before ORC 1.5 leaves out its id, which is 0, and so does Trino when it imitates Hive. */
  static boolean isByJava(Reader file) {
    OrcProto.Footer footer = file.getFileTail().getFooter();
    return footer.hasWriter() && footer.getWriter() == 0;
  }

  /** Java's library often does not know its own release, but numbers its changes to the format. */
  private String writer() {
    boolean tellsMore = Capability.ORC_FILTERS.isPresent();
    if (tellsMore && NewerOrc.isEncrypted(file)) {
      return "ORC with encryption";
    }
    if (isByJava(file)) {
      // CONCATENATE signs the stripes of any writer. Only Java's own record their columns' sizes.
      long own =
          ofStripes.stream()
              .filter(
                  stripe ->
                      stripe.getColStatsList().stream().anyMatch(column -> column.hasBytesOnDisk()))
              .count();
      return own == file.getStripes().size()
          ? "ORC Java revision " + file.getFileTail().getPostscript().getWriterVersion()
          : "ORC with stripes of unknown make";
    }
    return tellsMore && file.getFileTail().getFooter().hasWriter()
        ? NewerOrc.softwareOf(file)
        : "ORC of unknown make";
  }

  /** In the order of {@link Reader#getStripes}. */
  List<Extent> stripes() {
    int stride = file.getRowIndexStride();
    List<Extent> extents = new ArrayList<>();
    for (StripeInformation stripe : file.getStripes()) {
      int index = extents.size();
      long rows = stripe.getNumberOfRows();
      Zone zone =
          zone(
              rows,
              trust::ofFooter,
              id -> ofStripes.isEmpty() ? null : ofStripes.get(index).getColStats(id));
      long rowGroups = stride > 0 ? (rows + stride - 1) / stride : 1;
      extents.add(
          new Extent(stripe.getOffset(), stripe.getOffset() + stripe.getLength(), zone, rowGroups));
    }
    return extents;
  }

  /** Those of a stripe with so many rows. */
  List<Zone> rowGroups(long rows, OrcProto.RowIndex[] index) {
    int stride = file.getRowIndexStride();
    long count = (rows + stride - 1) / stride;
    List<Zone> zones = new ArrayList<>();
    for (long first = 0; first < rows; first += stride) {
      int group = zones.size();
      zones.add(
          zone(
              Math.min(stride, rows - first),
              trust::ofIndex,
              id ->
                  index[id] == null || index[id].getEntryCount() != count
                      ? null
                      : index[id].getEntry(group).getStatistics()));
    }
    return zones;
  }

  /** The ids of the columns whose statistics are needed. */
  boolean[] keyColumns() {
    boolean[] needed = new boolean[file.getSchema().getMaximumId() + 1];
    for (ZoneKey key : keys.stored()) {
      TypeDescription column = columns.find(key);
      if (column != null) {
        needed[column.getId()] = true;
      }
    }
    return needed;
  }

  /** None if they are unreadable, or not one for each stripe, as after some concatenations. */
  @SuppressWarnings("deprecation") // The parsed form cannot tell what a writer has left out.
  private List<OrcProto.StripeStatistics> stripeStatistics() {
    try {
      if (!Capability.ORC_FILTERS.isPresent()) {
        // There, only this call parses them.
        file.getStripeStatistics();
      }
      List<OrcProto.StripeStatistics> statistics = file.getOrcProtoStripeStatistics();
      return statistics.size() == file.getStripes().size() ? statistics : emptyList();
    } catch (IOException | RuntimeException e) {
      LOG.info("hive-topn cannot read the statistics of {}: {}", file, e.toString());
      return emptyList();
    }
  }

  private Zone zone(
      long rows,
      BiFunction<ZoneKey, Range, Range> believed,
      IntFunction<OrcProto.@Nullable ColumnStatistics> byId) {
    return keys.of(
        rows,
        key -> {
          if (columns.lacks(key)) {
            return Range.onlyNulls(rows);
          }
          TypeDescription column = columns.find(key);
          OrcProto.ColumnStatistics statistics = column == null ? null : byId.apply(column.getId());
          return column == null || statistics == null
              ? Range.UNKNOWN
              : believed.apply(key, range(key, column, statistics, rows));
        });
  }

  private Range range(
      ZoneKey key, TypeDescription column, OrcProto.ColumnStatistics statistics, long rows) {
    long nulls = rows - statistics.getNumberOfValues();
    boolean isConsistent =
        statistics.hasNumberOfValues()
            && nulls >= 0
            && (!statistics.hasHasNull() || statistics.getHasNull() == (nulls > 0));
    if (!isConsistent) {
      return Range.UNKNOWN;
    }
    if (nulls == rows) {
      // Not the empty statistics of a writer that keeps none.
      return statistics.getHasNull() ? Range.onlyNulls(rows) : Range.UNKNOWN;
    }
    TypeInfo type = key.column.type;
    switch (column.getCategory()) {
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
        OrcProto.IntegerStatistics integers = statistics.getIntStatistics();
        return integers.hasMinimum() && integers.hasMaximum()
            ? Range.ofIntegers(type, integers.getMinimum(), integers.getMaximum(), nulls)
            : Range.UNKNOWN;
      case DATE:
        OrcProto.DateStatistics days = statistics.getDateStatistics();
        return days.hasMinimum() && days.hasMaximum()
            ? Range.ofIntegers(type, days.getMinimum(), days.getMaximum(), nulls)
            : Range.UNKNOWN;
      case TIMESTAMP:
        OrcProto.TimestampStatistics times = statistics.getTimestampStatistics();
        return times.hasMinimumUtc() && times.hasMaximumUtc()
            ? Range.ofTimestamps(times.getMinimumUtc(), times.getMaximumUtc(), 0, nulls)
            : Range.UNKNOWN;
      case FLOAT:
      case DOUBLE:
        // A NaN may show only in the sum, and can hide its neighbours from the bounds.
        OrcProto.DoubleStatistics floats = statistics.getDoubleStatistics();
        return floats.hasMinimum()
                && floats.hasMaximum()
                && floats.hasSum()
                && !Double.isNaN(floats.getSum())
            ? Range.ofFloats(floats.getMinimum(), floats.getMaximum(), false, nulls)
            : Range.UNKNOWN;
      case DECIMAL:
        OrcProto.DecimalStatistics decimals = statistics.getDecimalStatistics();
        return decimals.hasMinimum() && decimals.hasMaximum()
            ? Range.ofDecimals(
                type,
                HiveDecimal.create(decimals.getMinimum()),
                HiveDecimal.create(decimals.getMaximum()),
                nulls)
            : Range.UNKNOWN;
      case STRING:
      case VARCHAR:
      case CHAR:
        // A bound that is too long is left out.
        OrcProto.StringStatistics text = statistics.getStringStatistics();
        return keys.text(key)
            .of(
                text.hasMinimum() ? text.getMinimum().getBytes(UTF_8) : null,
                text.hasMaximum() ? text.getMaximum().getBytes(UTF_8) : null,
                /* areValues= */ true,
                nulls);
      default:
        return Range.UNKNOWN;
    }
  }
}
