package io.hivetopn.qtests.differential;

import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Generates the settings under which a query runs. */
final class Settings {
  private static final String VECTORIZED_REDUCERS = "hive.vectorized.execution.reduce.enabled";

  private Settings() {}

  static Map<String, String> generate(Choices choices, Query query, boolean isParallel) {
    Map<String, String> settings = new LinkedHashMap<>();
    if (choices.chance("row mode", 20)) {
      settings.put("hive.vectorized.execution.enabled", "false");
    } else if (choices.chance("row-mode reducers", 30)) {
      settings.put(VECTORIZED_REDUCERS, "false");
    }
    // QUALIFY needs it.
    if (!query.sql.contains("QUALIFY") && choices.chance("no CBO", 30)) {
      settings.put("hive.cbo.enable", "false");
    }
    if (choices.chance("task for each file", isParallel ? 100 : 40)) {
      settings.put("tez.grouping.min-size", "1");
      settings.put("tez.grouping.max-size", "1");
    }
    if (choices.chance("several reducers", isParallel ? 100 : 30)) {
      settings.put("mapreduce.job.reduces", choices.oneOf("reducers", "2", "3"));
    }
    // Hive rejects grouping sets without it.
    if (!query.hasGroupingSets() && choices.chance("no map-side aggregation", 25)) {
      settings.put("hive.map.aggr", "false");
    }
    if (choices.chance("shuffle join", 50)) {
      settings.put("hive.auto.convert.join", "false");
    }
    if (choices.chance("no TopNKey", 15)) {
      settings.put("hive.optimize.topnkey", "false");
    }
    if (choices.chance("small budget", 35)) {
      settings.put("topn.memory.max.size", choices.oneOf("budget", "8kb", "4kb", "24kb", "64kb"));
    }
    if (choices.chance("no cutoff in the reader", 10)) {
      settings.put("topn.scan.enabled", "false");
    }
    if (choices.chance("no carried cutoffs", 15)) {
      settings.put("topn.carry.enabled", "false");
    }
    if (!isParallel && choices.chance("no blocks", 15)) {
      settings.put("topn.blocks.enabled", "false");
    }
    // The tables have no column statistics.
    if (choices.chance("first pass", 95)) {
      settings.put("topn.first.pass", "true");
    }
    if (choices.chance("no native sinks", 10)) {
      settings.put("hive.vectorized.execution.reducesink.new.enabled", "false");
    }
    return settings;
  }

  static Map<String, String> withRowModeReducers(Map<String, String> settings) {
    Map<String, String> changed = new LinkedHashMap<>(settings);
    changed.put(VECTORIZED_REDUCERS, "false");
    return changed;
  }

  /** Optimizing the long formulas, and statistics, would be most of the time of a load. */
  static Map<String, String> forLoading() {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("hive.cbo.enable", "false");
    settings.put("hive.stats.column.autogather", "false");
    // Small row groups, and pages that end at other rows in each column.
    settings.put("parquet.block.size", "60000");
    settings.put("parquet.page.size", "1000");
    settings.put("parquet.page.size.row.check.min", "7");
    settings.put("parquet.page.row.count.limit", "150");
    return settings;
  }

  static void addTransactions(Map<String, String> settings) {
    settings.put("hive.support.concurrency", "true");
    settings.put("hive.txn.manager", "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager");
  }

  static List<String> statements(Map<String, String> settings) {
    return settings.entrySet().stream()
        .map(setting -> "SET " + setting.getKey() + "=" + setting.getValue())
        .collect(toList());
  }
}
