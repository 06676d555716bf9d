package io.hivetopn.qtests.differential;

import static java.util.stream.Collectors.joining;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Result;
import io.hivetopn.client.Session;
import io.hivetopn.client.StatementException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Runs a case on both engines. Where they differ, unpruned Hive decides who is to blame. */
final class Judge {
  private final Session hive;
  private final SessionSettings settings;
  private final DuckDb duckDb;

  /** The statements that made each table as it is now. */
  private final Map<Layout, List<String>> loaded = new EnumMap<>(Layout.class);

  Judge(Session hive, DuckDb duckDb) throws SQLException {
    this.hive = hive;
    this.settings = new SessionSettings(hive);
    this.duckDb = duckDb;
    Macros.statements(Engine.HIVE).forEach(hive::run);
    for (String macro : Macros.statements(Engine.DUCKDB)) {
      duckDb.execute(macro);
    }
  }

  Verdict judge(Case generated) throws SQLException {
    for (Table table : generated.tables) {
      load(table, generated.loadSettings);
    }
    Query query = generated.query;
    Answer right = new Answer(query, duckDb.query(query.sql));
    Answer candidates =
        query.hasPayload() ? new Answer(query, duckDb.query(query.candidates)) : right;
    settings.switchTo(generated.settings);
    return judge(generated, right, candidates);
  }

  private Verdict judge(Case generated, Answer right, Answer candidates) {
    Query query = generated.query;
    Result result;
    try {
      result = hive.run(query.sql);
    } catch (StatementException e) {
      boolean isHivesFault = stockFailsAlike(query, e) || !unpruned(query, query.sql).isPresent();
      Verdict.Kind kind = isHivesFault ? Verdict.Kind.HIVE_FAILS : Verdict.Kind.JAR_FAILS;
      return new Verdict(kind, e.reason(), Collections.emptyMap());
    }
    Answer answer = new Answer(query, result.rows());
    Optional<String> fault = answer.fault(right, candidates);
    if (!fault.isPresent()) {
      String plan = planOf(query);
      String excess = excessOverStock(generated, result, plan, right, candidates);
      Verdict.Kind kind = excess.isEmpty() ? Verdict.Kind.RIGHT : Verdict.Kind.WASTEFUL;
      return new Verdict(kind, excess + "\n" + plan, result.totals(), plan);
    }
    Optional<Answer> unpruned = unpruned(query, query.sql);
    if (!unpruned.isPresent()) {
      return new Verdict(Verdict.Kind.HIVE_FAILS, fault.get(), result.totals());
    }
    boolean isWrongAsUnpruned =
        unpruned.get().fault(right, candidates).isPresent()
            && (!answer.fault(unpruned.get(), candidates).isPresent()
                || !answer.fault(unpruned.get(), unpruned.get()).isPresent()
                || isAmongHivesCandidates(query, answer, unpruned.get())
                || isRightWithRowModeReducers(generated, right, candidates));
    return new Verdict(
        isWrongAsUnpruned || isAmongHivesCandidates(query, answer, right)
            ? Verdict.Kind.HIVE_WRONG
            : Verdict.Kind.JAR_WRONG,
        fault.get(),
        result.totals());
  }

  private String planOf(Query query) {
    return hive.run("EXPLAIN VECTORIZATION " + query.sql).rows().stream()
        .map(row -> String.valueOf(row.get(0)).trim())
        .filter(line -> line.startsWith("hive-topn"))
        .collect(joining("\n"));
  }

  /** Only a plan that has lost a bound of Hive's can have any, and a tiny budget is meant to. */
  private String excessOverStock(
      Case generated, Result result, String plan, Answer right, Answer candidates) {
    if (!StringUtils.containsAny(plan, "hive-topn removed", "hive-topn replaced")
        || generated.settings.containsKey("topn.memory.max.size")
        || !Effort.isWorthComparing(result)) {
      return "";
    }
    try {
      Result stock = hive.run(generated.query.sql, Mode.STOCK);
      boolean isRight =
          !new Answer(generated.query, stock.rows()).fault(right, candidates).isPresent();
      return isRight ? Effort.excess(result, stock) : "";
    } catch (StatementException stockHasNoAnswer) {
      return "";
    }
  }

  /**
   * A vectorized reducer that misses peers is wrong in a way that depends on the order of tied
   * rows, so two runs can differ. The rows that the jar sent are enough if another reducer does
   * well with them.
   */
  private boolean isRightWithRowModeReducers(Case generated, Answer right, Answer candidates) {
    settings.switchTo(Settings.withRowModeReducers(generated.settings));
    Answer answer = new Answer(generated.query, hive.run(generated.query.sql).rows());
    return !answer.fault(right, candidates).isPresent();
  }

  /**
   * Whether the answer has the keys of another, and only rows that Hive has before the cut. Those
   * can be wrong already, as when it groups -0.0 apart from 0.0, and a tie may take any of them.
   */
  private boolean isAmongHivesCandidates(Query query, Answer answer, Answer keys) {
    return query.hasPayload()
        && unpruned(query, query.candidates)
            .filter(candidates -> !answer.fault(keys, candidates).isPresent())
            .isPresent();
  }

  /** Hive's own pruning can fail in the compiler, before the hook could remove it. */
  private boolean stockFailsAlike(Query query, StatementException withJar) {
    try {
      hive.run("EXPLAIN " + query.sql, Mode.STOCK);
      return false;
    } catch (StatementException e) {
      return e.reason().equals(withJar.reason());
    }
  }

  /** Empty if the query fails. */
  private Optional<Answer> unpruned(Query query, String sql) {
    try {
      return Optional.of(new Answer(query, hive.run(sql, Mode.UNPRUNED).rows()));
    } catch (StatementException e) {
      return Optional.empty();
    }
  }

  private void load(Table table, Map<String, String> loadSettings) throws SQLException {
    List<String> statements = table.hiveStatements();
    if (!statements.equals(loaded.get(table.layout))) {
      settings.switchTo(loadSettings);
      statements.forEach(hive::run);
      for (String statement : table.duckDbStatements()) {
        duckDb.execute(statement);
      }
      loaded.put(table.layout, statements);
    }
  }
}
