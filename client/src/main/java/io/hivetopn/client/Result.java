package io.hivetopn.client;

import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a statement returned, and what it cost. */
public final class Result {
  /** A counter of the sandbox's own: the rows that reach an aggregation, unless from a shuffle. */
  public static final String ROWS_AGGREGATED = "ROWS_AGGREGATED";

  private static final Pattern VERTEX_SUFFIX = Pattern.compile("_(Map|Reducer)_\\d+$");

  private final List<String> columns;
  private final List<List<@Nullable String>> rows;
  private final Duration elapsed;
  private final SortedMap<String, Long> counters;
  private final List<String> warnings;

  public Result(
      List<String> columns,
      List<List<@Nullable String>> rows,
      Duration elapsed,
      Map<String, Long> counters) {
    this(columns, rows, elapsed, counters, Collections.emptyList());
  }

  /** With the lines that Hive showed the user meanwhile. */
  public Result(
      List<String> columns,
      List<List<@Nullable String>> rows,
      Duration elapsed,
      Map<String, Long> counters,
      List<String> console) {
    warnings =
        Collections.unmodifiableList(
            console.stream().filter(line -> line.contains("WARNING: hive-topn")).collect(toList()));
    this.columns = Collections.unmodifiableList(columns);
    this.rows = Collections.unmodifiableList(rows);
    this.elapsed = elapsed;
    this.counters = Collections.unmodifiableSortedMap(new TreeMap<>(counters));
  }

  /** The names of the columns; none for a statement without a result set. */
  public List<String> columns() {
    return columns;
  }

  /** Values as text: SQL's NULL is {@code null}, binary is hexadecimal, nested types are JSON. */
  public List<List<@Nullable String>> rows() {
    return rows;
  }

  /** From the start of compilation to the last row fetched. */
  public Duration elapsed() {
    return elapsed;
  }

  /** Those of the jar, each of which says that a query runs as in stock Hive. */
  public List<String> warnings() {
    return warnings;
  }

  /** Counters by name, summed over the statement's DAGs or jobs; empty if it ran none. */
  public SortedMap<String, Long> counters() {
    return counters;
  }

  /** The counters without their suffix, such as {@code _Map_1}, and summed over the vertices. */
  public SortedMap<String, Long> totals() {
    SortedMap<String, Long> totals = new TreeMap<>();
    counters.forEach(
        (name, value) ->
            totals.merge(VERTEX_SUFFIX.matcher(name).replaceFirst(""), value, Long::sum));
    return totals;
  }

  /** One of the {@link #totals()}, or 0 if no vertex has that counter. */
  public long total(String name) {
    return totals().getOrDefault(name, 0L);
  }

  /** The rows that all vertices sent to later ones. */
  public long shuffledRows() {
    return total("RECORDS_OUT_INTERMEDIATE");
  }

  /** The bytes of their keys and values, before compression. */
  public long shuffledBytes() {
    return total("OUTPUT_BYTES");
  }
}
