package io.hivetopn.scan.zone;

import static java.util.Arrays.asList;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;
import static java.util.Comparator.nullsLast;
import static java.util.Comparator.reverseOrder;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import io.hivetopn.cutoff.Cutoff;
import io.hivetopn.key.Direction;
import io.hivetopn.key.KeySpec;
import io.hivetopn.scan.Scans;
import io.hivetopn.store.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Random rows, in zones whose ranges are true, but may be loose or unknown in any part. */
class ZonesTest {
  @Property(seed = "1", tries = 2000)
  void noRowOfTheAnswerIsSkipped(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 3) int columns,
      @ForAll @IntRange(min = 1, max = 12) int k) {
    Random random = new Random(seed);
    List<ZoneKey> order = new ArrayList<>();
    Comparator<Long[]> bySql = Comparator.comparingInt(row -> row.length);
    for (int i = 0; i < columns; i++) {
      int column = i;
      Direction direction = new Direction(random.nextBoolean(), random.nextBoolean());
      KeySpec key = new KeySpec(TypeInfoFactory.longTypeInfo, i, direction);
      order.add(new ZoneKey("c" + i, key, key.type));
      Comparator<Long> values = direction.descending ? reverseOrder() : naturalOrder();
      bySql =
          bySql.thenComparing(
              row -> row[column], direction.nullsFirst ? nullsFirst(values) : nullsLast(values));
    }
    List<List<Long[]>> table = new ArrayList<>();
    List<Zone> zones = new ArrayList<>();
    ZoneKeys keys = Scans.keys(order);
    for (int left = 1 + random.nextInt(8); left > 0; left--) {
      List<Long[]> rows = rows(columns, random);
      table.add(rows);
      zones.add(keys.of(rows.size(), key -> range(rows, key.column.index, random)));
    }
    List<Long[]> sorted = table.stream().flatMap(List::stream).sorted(bySql).collect(toList());
    Long[] last = sorted.get(Math.min(k, sorted.size()) - 1);

    Cutoff proved = Zones.provedCutoff(zones, k);

    if (proved != null) {
      assertThat(sorted.stream().filter(row -> !proved.excludes(keyOf(row, order))).count())
          .isGreaterThanOrEqualTo(k);
    }
    Cutoff tightest = new Cutoff(keyOf(last, order), /* tiesSurvive= */ true);
    for (int i = 0; i < zones.size(); i++) {
      if (zones.get(i).isExcludedBy(proved) || zones.get(i).isExcludedBy(tightest)) {
        assertThat(bySql.compare(table.get(i).stream().min(bySql).get(), last)).isPositive();
      }
    }
    Statistics.label("skips")
        .collect(zones.stream().anyMatch(zone -> zone.isExcludedBy(proved)))
        .coverage(share -> share.check(true).percentage(percent -> percent > 20));
  }

  /** Columns often have one value in a zone, so that the next column matters. */
  private static List<Long[]> rows(int columns, Random random) {
    Long[][] rows = new Long[1 + random.nextInt(6)][columns];
    for (int column = 0; column < columns; column++) {
      long least = random.nextInt(7) - 3L;
      int spread = 1 + random.nextInt(3);
      double nulls = new double[] {0, 0, 0.3, 1}[random.nextInt(4)];
      for (Long[] row : rows) {
        row[column] = random.nextDouble() < nulls ? null : least + random.nextInt(spread);
      }
    }
    return asList(rows);
  }

  private static Range range(List<Long[]> rows, int column, Random random) {
    LongSummaryStatistics values =
        rows.stream()
            .map(row -> row[column])
            .filter(Objects::nonNull)
            .mapToLong(Long::longValue)
            .summaryStatistics();
    long nulls = random.nextInt(5) == 0 ? Range.UNKNOWN_NULLS : rows.size() - values.getCount();
    return values.getCount() == 0
        ? new Range(Range.End.OPEN, Range.End.OPEN, nulls)
        : new Range(end(values.getMin(), -1, random), end(values.getMax(), 1, random), nulls);
  }

  private static Range.End end(long value, int outwards, Random random) {
    if (random.nextBoolean()) {
      return Range.End.exactly(value);
    }
    return new Range.End(
        random.nextInt(4) == 0 ? null : (Object) (value + (long) outwards * random.nextInt(3)),
        random.nextInt(4) == 0 ? null : (Object) (value - (long) outwards * random.nextInt(3)));
  }

  private static Slice keyOf(Long[] row, List<ZoneKey> order) {
    byte[] key = {};
    for (ZoneKey column : order) {
      ValueSerializer serializer = new ValueSerializer(column.column);
      Long value = row[column.column.index];
      key = Bytes.concat(key, value == null ? serializer.bytesOfNull() : serializer.bytesOf(value));
    }
    return Slice.of(key);
  }
}
