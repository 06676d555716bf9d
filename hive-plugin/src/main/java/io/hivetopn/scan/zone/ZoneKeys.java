package io.hivetopn.scan.zone;

import static java.util.stream.Collectors.toList;

import io.hivetopn.key.Direction;
import io.hivetopn.key.KeySpec;
import io.hivetopn.store.Bound;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the zones of one partition from the ranges of their columns. For one thread.
 *
 * <p>A zone's keys take in each order column that has one value in it, and then one more.
 */
public final class ZoneKeys {
  private static final Logger LOG = LoggerFactory.getLogger(ZoneKeys.class);
  private static final byte[] NO_KEY = {};

  private final List<ZoneKey> keys;
  private final boolean keepsTies;
  private final PartitionDesc partition;
  private final Configuration job;
  private final List<Column> columns = new ArrayList<>();

  public ZoneKeys(List<ZoneKey> keys, Bound bound, PartitionDesc partition, Configuration job) {
    this.keys = keys;
    keepsTies = bound.policy().keepsTies();
    this.partition = partition;
    this.job = job;
    keys.forEach(key -> columns.add(new Column(key, partition, job)));
  }

  /** What is known without opening a file. */
  public Zone ofPartition() {
    return of(0, key -> Range.UNKNOWN);
  }

  /** Hive's readers take a setting from any of three places, and not always from the same. */
  public boolean mayBeOn(String setting) {
    return job.getBoolean(setting, false)
        || Stream.of(partition.getProperties(), partition.getTableDesc().getProperties())
            .anyMatch(
                properties -> Boolean.parseBoolean(properties.getProperty(setting, "").trim()));
  }

  public boolean isSurelyOn(String setting) {
    return job.getBoolean(setting, false)
        && Stream.of(partition.getProperties(), partition.getTableDesc().getProperties())
            .allMatch(properties -> Boolean.parseBoolean(properties.getProperty(setting, "true")));
  }

  /** The keys that the files store. */
  public List<ZoneKey> stored() {
    return keys.stream().filter(key -> !key.isPartitionColumn()).collect(toList());
  }

  public TextRange text(ZoneKey key) {
    return new TextRange(key.column.type, keepsTies);
  }

  /**
   * The zone of so many rows.
   *
   * @param stored gives the range of a column that the files store. If it fails, nothing is known
   *     of that column.
   */
  public Zone of(long rows, Function<ZoneKey, Range> stored) {
    byte[] common = NO_KEY;
    for (Column column : columns) {
      Range range = column.rangeIn(rows, stored);
      Ends ends = range == null ? null : new Ends(column, range);
      if (ends == null) {
        common = join(common, column.serializer.bytesOfNull());
      } else if (ends.areOneValue()) {
        common = join(common, ends.best);
      } else {
        return ends.zone(common, rows);
      }
    }
    List<Zone.Claim> claims = new ArrayList<>();
    claim(claims, common, rows);
    return new Zone(rows, common, common, claims);
  }

  private static void claim(List<Zone.Claim> claims, byte[] key, long rows) {
    if (key.length > 0 && rows > 0) {
      claims.add(new Zone.Claim(key, rows));
    }
  }

  private static byte[] join(byte[] first, byte[] second) {
    byte[] joined = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, joined, first.length, second.length);
    return joined;
  }

  private static final class Column {
    final ZoneKey key;
    final ValueSerializer serializer;

    /** Of a partition column. Null if its value is NULL. */
    private final @Nullable Range value;

    private final boolean isReadAsStored;

    Column(ZoneKey key, PartitionDesc partition, Configuration job) {
      this.key = key;
      serializer =
          new ValueSerializer(new KeySpec(key.sortedAs, key.column.index, key.column.direction));
      value = key.isPartitionColumn() ? PartitionValues.of(key, partition, job) : null;
      isReadAsStored = !key.isPartitionColumn() && isDeclared(key, partition.getProperties());
    }

    /** Null if all values are NULL. */
    @Nullable Range rangeIn(long rows, Function<ZoneKey, Range> stored) {
      if (key.isPartitionColumn()) {
        return value;
      }
      try {
        Range range = stored.apply(key);
        if (rows > 0 && range.nulls == rows) {
          return null;
        }
        return isReadAsStored && range.nulls < rows ? range : Range.UNKNOWN;
      } catch (RuntimeException e) {
        LOG.debug("hive-topn cannot use the statistics of {}", key.name, e);
        return Range.UNKNOWN;
      }
    }

    /**
     * After {@code ALTER TABLE} without {@code CASCADE}, an old partition has other columns than
     * its table, and Hive may read its files by those. Where it will not, it lists none.
     */
    private static boolean isDeclared(ZoneKey key, Properties partition) {
      if (partition.getProperty("columns", "").isEmpty()) {
        return true;
      }
      String[] names = partition.getProperty("columns", "").split(",", -1);
      List<TypeInfo> types =
          TypeInfoUtils.getTypeInfosFromTypeString(partition.getProperty("columns.types", ""));
      int index = key.column.index;
      return index < Math.min(names.length, types.size())
          && names[index].equals(key.name)
          && types.get(index).equals(key.column.type);
    }
  }

  /** A range in the direction of its key, and serialized. An end that is not known is empty. */
  private static final class Ends {
    final byte[] best;
    private final byte[] bestReached;
    private final byte[] worst;
    private final byte[] worstReached;
    private final byte[] ofNull;
    private final boolean nullsFirst;
    private final long nulls;

    Ends(Column column, Range given) {
      Range range = isInOrder(column, given) ? given : Range.UNKNOWN;
      Direction direction = column.key.column.direction;
      Range.End first = direction.descending ? range.high : range.low;
      Range.End last = direction.descending ? range.low : range.high;
      best = column.serializer.bytesOf(first.limit);
      bestReached = column.serializer.bytesOf(first.reached);
      worst = column.serializer.bytesOf(last.limit);
      worstReached = worst.length > 0 ? worst : column.serializer.bytesOf(last.reached);
      ofNull = column.serializer.bytesOfNull();
      nullsFirst = direction.nullsFirst;
      nulls = range.nulls;
    }

    /** A writer that has compared values in another way than Hive shows it sooner or later. */
    private static boolean isInOrder(Column column, Range range) {
      if (range.low.limit == null || range.high.limit == null) {
        return true;
      }
      int order =
          Zone.compare(
              column.serializer.bytesOf(range.low.limit),
              column.serializer.bytesOf(range.high.limit));
      return column.key.column.direction.descending ? order >= 0 : order <= 0;
    }

    boolean areOneValue() {
      return nulls == 0 && best.length > 0 && Arrays.equals(best, worst);
    }

    Zone zone(byte[] common, long rows) {
      long bestRows = bestReached.length > 0 ? Math.min(1, rows) : 0;
      long nullsAhead = nullsFirst ? Math.max(0, nulls) : 0;
      long nullsBehind = nullsFirst ? 0 : nulls < 0 ? rows - bestRows : nulls;
      List<Zone.Claim> claims = new ArrayList<>();
      claim(claims, join(common, ofNull), nullsAhead);
      claim(claims, join(common, bestReached), bestRows);
      claim(claims, join(common, worst), rows - nullsAhead - bestRows - nullsBehind);
      claim(claims, common, nullsBehind);
      return new Zone(
          rows,
          join(common, nullsFirst && nulls != 0 ? ofNull : best),
          worstReached.length > 0 ? join(common, worstReached) : NO_KEY,
          claims);
    }
  }
}
