package io.hivetopn.scan.orc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;

import io.hivetopn.compat.Features;
import io.hivetopn.scan.Extent;
import io.hivetopn.scan.zone.Range;
import io.hivetopn.scan.zone.Zone;
import io.hivetopn.scan.zone.ZoneKeys;
import io.hivetopn.spec.ZoneKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.orc.OrcFile.WriterVersion;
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

  private static final int JAVA_WRITER = 0;

  /** ORC's Java and C++ libraries, Presto and Trino, by their numbers in a footer. */
  private static final List<Integer> KNOWN_WRITERS = asList(JAVA_WRITER, 1, 2, 4);

  private static final int MAX_SHORT_DECIMAL_DIGITS = 18;

  private final Reader file;
  private final ZoneKeys keys;
  private final OrcColumns columns;
  private final boolean isByJava;
  private final boolean isTrusted;

  OrcZones(Reader file, ZoneKeys keys, Configuration job) {
    this.file = file;
    this.keys = keys;
    columns = new OrcColumns(file.getSchema(), job);
    int writer = file.getFileTail().getFooter().getWriter();
    isByJava = writer == JAVA_WRITER;
    // Before HIVE-8732, a stripe's maximum could be wrong.
    isTrusted =
        KNOWN_WRITERS.contains(writer)
            && file.getWriterVersion().includes(WriterVersion.HIVE_8732)
            && (Features.isHive3() || !RowIndexes.isEncrypted(file));
  }

  /** In the order of {@link Reader#getStripes}. */
  List<Extent> stripes() {
    List<OrcProto.StripeStatistics> statistics = stripeStatistics();
    int stride = file.getRowIndexStride();
    List<Extent> extents = new ArrayList<>();
    for (StripeInformation stripe : file.getStripes()) {
      int index = extents.size();
      long rows = stripe.getNumberOfRows();
      Zone zone =
          zone(rows, id -> statistics.isEmpty() ? null : statistics.get(index).getColStats(id));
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
      if (Features.isHive3()) {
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

  private Zone zone(long rows, IntFunction<OrcProto.@Nullable ColumnStatistics> byId) {
    return keys.of(
        rows,
        key -> {
          if (columns.lacks(key)) {
            return Range.onlyNulls(rows);
          }
          TypeDescription column = isTrusted ? columns.find(key) : null;
          OrcProto.ColumnStatistics statistics = column == null ? null : byId.apply(column.getId());
          return column == null || statistics == null
              ? Range.UNKNOWN
              : range(key, column, statistics, rows);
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
        // Before ORC-135 there are only bounds in the writer's time zone.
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
        return decimals.hasMinimum() && decimals.hasMaximum() && boundsDecimals(column)
            ? Range.ofDecimals(
                type,
                HiveDecimal.create(decimals.getMinimum()),
                HiveDecimal.create(decimals.getMaximum()),
                nulls)
            : Range.UNKNOWN;
      case STRING:
      case VARCHAR:
      case CHAR:
        // Java's writer leaves out a bound that is too long, and Trino's shortens it.
        OrcProto.StringStatistics text = statistics.getStringStatistics();
        return keys.text(key)
            .of(
                text.hasMinimum() ? text.getMinimum().getBytes(UTF_8) : null,
                text.hasMaximum() ? text.getMaximum().getBytes(UTF_8) : null,
                /* areValues= */ isByJava,
                nulls);
      default:
        return Range.UNKNOWN;
    }
  }

  /** HIVE-13083 lost NULLs of decimals, and ORC-517 the bounds of short ones. */
  private boolean boundsDecimals(TypeDescription column) {
    WriterVersion version = file.getWriterVersion();
    return version.includes(WriterVersion.HIVE_13083)
        && (version != WriterVersion.ORC_135 || column.getPrecision() > MAX_SHORT_DECIMAL_DIGITS);
  }
}
