package io.hivetopn.scan;

import static io.hivetopn.scan.Trust.Statistic.BOUNDS;
import static io.hivetopn.scan.Trust.Statistic.INDEX_BOUNDS;
import static io.hivetopn.scan.Trust.Statistic.INDEX_NULLS;
import static io.hivetopn.scan.Trust.Statistic.NULLS;
import static io.hivetopn.scan.Trust.Type.SHORT_DECIMAL;
import static io.hivetopn.scan.Trust.Type.TEXT;
import static java.util.Arrays.asList;
import static java.util.stream.Collectors.toList;

import io.hivetopn.scan.zone.Range;
import io.hivetopn.scan.zone.ZoneKey;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Which statistics of a file's writer are believed. Whatever is not in the table has none.
 *
 * <p>{@code TrustTest} holds each entry against the rows of files from both ends of its range. A
 * range takes in the patch releases of its newest version, and nothing later: a writer that has
 * been right can go wrong, and reading too much is the smaller harm.
 */
public final class Trust {
  // spotless:off
  private static final List<Entry> TABLE =
      asList(
          //        Writer                       Oldest  Newest  Types                  Statistics
          new Entry(
              "ORC Java revision", "6", "6", allBut(SHORT_DECIMAL), Statistic.values()), // ORC-517
          new Entry("ORC Java revision", "7", "9", allBut(), Statistic.values()),
          new Entry("ORC C++", "2.0", "2.3", allBut(TEXT), Statistic.values()),
          new Entry("ORC C++", "2.0", "2.3", EnumSet.of(TEXT), NULLS, INDEX_NULLS),
          new Entry("parquet-mr version", "1.10", "1.17", allBut(), Statistic.values()),
          new Entry("parquet-cpp-arrow version", "13.0", "25.0", allBut(), Statistic.values()),
          new Entry("DuckDB version", "1.4", "2.0", allBut(), BOUNDS, NULLS));

  // spotless:on

  /**
   * The first two are of a stripe or a Parquet row group, the others of its row groups or pages.
   */
  enum Statistic {
    BOUNDS,
    NULLS,
    INDEX_BOUNDS,
    INDEX_NULLS
  }

  enum Type {
    INTEGER("tinyint|smallint|int|bigint"),
    DATE("date"),
    TIMESTAMP("timestamp"),
    FLOAT("float|double"),
    SHORT_DECIMAL("decimal\\((\\d|1[0-8]),.*"),
    WIDE_DECIMAL("decimal\\((19|[23]\\d),.*"),
    TEXT("string|varchar.*|char.*");

    private final Pattern names;

    Type(String names) {
      this.names = Pattern.compile(names);
    }
  }

  private static final Logger LOG = LoggerFactory.getLogger(Trust.class);
  private static final Pattern NAME_AND_VERSION =
      Pattern.compile("(.+?) v?(\\d{1,4}(\\.\\d{1,4})?)\\b.*");

  /** Files can name any number of writers. */
  private static final int MAX_LOGGED = 100;

  private static final Set<String> LOGGED = ConcurrentHashMap.newKeySet();

  private final List<Entry> entries;

  /** For a writer such as "parquet-mr version 1.13.1 (build db41831)". */
  public Trust(String writer) {
    Matcher parts = NAME_AND_VERSION.matcher(writer);
    entries =
        TABLE.stream()
            .filter(entry -> parts.matches() && entry.covers(parts.group(1), parts.group(2)))
            .collect(toList());
    if (entries.isEmpty() && LOGGED.size() < MAX_LOGGED && LOGGED.add(writer)) {
      LOG.info("hive-topn uses no statistics of files by \"{}\", an untested writer", writer);
    }
  }

  public boolean knowsWriter() {
    return !entries.isEmpty();
  }

  /** As much as is believed of what a footer says of a stripe or a Parquet row group. */
  public Range ofFooter(ZoneKey key, Range claimed) {
    return claimed.keeping(has(key, BOUNDS), has(key, NULLS));
  }

  /** The same for what an index says of an ORC row group or a page. */
  public Range ofIndex(ZoneKey key, Range claimed) {
    return claimed.keeping(has(key, INDEX_BOUNDS), has(key, INDEX_NULLS));
  }

  private boolean has(ZoneKey key, Statistic statistic) {
    String name = key.column.type.getTypeName();
    return entries.stream()
        .filter(entry -> entry.statistics.contains(statistic))
        .flatMap(entry -> entry.types.stream())
        .anyMatch(type -> type.names.matcher(name).matches());
  }

  private static Set<Type> allBut(Type... untrusted) {
    Set<Type> types = EnumSet.allOf(Type.class);
    types.removeAll(asList(untrusted));
    return types;
  }

  private static final class Entry {
    final String writer;
    final int oldest;
    final int newest;
    final Set<Type> types;
    final List<Statistic> statistics;

    Entry(String writer, String oldest, String newest, Set<Type> types, Statistic... statistics) {
      this.writer = writer;
      this.oldest = rank(oldest);
      this.newest = rank(newest);
      this.types = types;
      this.statistics = asList(statistics);
    }

    boolean covers(String name, String version) {
      return writer.equals(name) && oldest <= rank(version) && rank(version) <= newest;
    }

    private static int rank(String version) {
      String[] numbers = (version + ".0").split("\\.", -1);
      return Integer.parseInt(numbers[0]) * 10_000 + Integer.parseInt(numbers[1]);
    }
  }
}
