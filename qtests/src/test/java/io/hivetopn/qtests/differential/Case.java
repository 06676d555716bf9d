package io.hivetopn.qtests.differential;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A query with its tables and settings, all from one seed. */
final class Case {
  /**
   * So many consecutive seeds share their tables, which take as long to load as 40 queries. All
   * negative seeds share theirs.
   */
  private static final int SEEDS_PER_DATA_SET = 200;

  /** From here on every case is one for blocks, in several tasks and reducers. */
  private static final long FIRST_SEED_FOR_BLOCKS = 1_000_000;

  final long seed;
  final Query query;
  final List<Table> tables = new ArrayList<>();
  final Map<String, String> settings;

  /** What loading the tables needs. */
  final Map<String, String> loadSettings = Settings.forLoading();

  private final Set<String> simplified;
  private final Choices choices;

  Case(long seed) {
    this(seed, Collections.emptySet());
  }

  private Case(long seed, Set<String> simplified) {
    this.seed = seed;
    this.simplified = simplified;
    choices = new Choices(seed, simplified);
    boolean isForBlocks = seed >= FIRST_SEED_FOR_BLOCKS;
    query =
        isForBlocks ? Queries.inBlocks(choices.in("query")) : Queries.generate(choices.in("query"));
    settings = Settings.generate(choices.in("settings"), query, isForBlocks);
    Choices data =
        choices.reseeded(
            seed < 0 ? -1 : seed / (isForBlocks ? 4 * SEEDS_PER_DATA_SET : SEEDS_PER_DATA_SET));
    for (Layout layout : Layout.values()) {
      if (query.sql.contains(layout.tableName())) {
        Choices own = data.in(layout.tableName());
        List<Column> columns =
            new ArrayList<>(layout == Layout.LARGE ? Table.FIRST_COLUMNS : Table.COLUMNS);
        if (!own.chance("unread columns", 100)) {
          columns.removeIf(column -> !query.sql.contains(column.sql));
        }
        tables.add(new Table(layout, own, columns));
        if (layout == Layout.TRANSACTIONAL) {
          Settings.addTransactions(settings);
          Settings.addTransactions(loadSettings);
        }
      }
    }
  }

  /** The decisions that {@link #simplify} can take back: the query's first, the tables' last. */
  Set<String> simplifiable() {
    return choices.simplifiable();
  }

  Case simplify(String decision) {
    Set<String> more = new HashSet<>(simplified);
    more.add(decision);
    return new Case(seed, more);
  }

  /** A file for the runner of .q files, which compares the answer with unpruned Hive's. */
  String toQFile() {
    List<String> statements = Settings.statements(loadSettings);
    statements.addAll(Macros.statements(Engine.HIVE));
    tables.forEach(table -> statements.addAll(table.hiveStatements()));
    Settings.forLoading().keySet().forEach(name -> statements.add("RESET " + name));
    statements.addAll(Settings.statements(settings));
    return "-- SORT_QUERY_RESULTS\n"
        + (query.hasPayload() ? "-- Rows that tie on the keys may differ in their payload.\n" : "")
        + statements.stream().map(statement -> statement + ";\n").collect(joining())
        + "\n"
        + query.sql
        + ";\n";
  }

  /** What a long run has to have seen pruned. */
  Set<String> features() {
    Set<String> features = new HashSet<>();
    Stream.of("QUALIFY", Macros.PREFIX, Layout.LARGE.tableName())
        .filter(query.sql::contains)
        .forEach(features::add);
    tables.stream()
        .filter(table -> table.layout.format.equals("ORC"))
        .forEach(table -> features.add(table.compression));
    return features;
  }

  boolean needsHive4() {
    return query.sql.contains("QUALIFY");
  }

  /** In an LLAP daemon, Hive's reducers share one quota, and the first to arrive fills it. */
  boolean needsContainers() {
    return query.sql.contains("SORT BY") && settings.containsKey("mapreduce.job.reduces");
  }

  boolean isTransactional() {
    return settings.containsKey("hive.txn.manager");
  }
}
