package io.hivetopn.benchmarks.report;

import com.sun.management.OperatingSystemMXBean;
import io.hivetopn.benchmarks.data.Dataset;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import org.apache.hive.common.util.HiveVersionInfo;

/** What a reader needs to know to judge a timing. */
public final class Environment {
  private static final double GIB = 1 << 30;

  private Environment() {}

  public static String describe(int repeats, Map<String, String> jarSettings, boolean llap)
      throws SQLException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      return ("Hive %s with %d map tasks%s, DuckDB %s, Java %s with a heap of %.1f GiB;"
              + " %s on %s, %d cores, %.0f GiB; runs of each query: %d%s.")
          .formatted(
              HiveVersionInfo.getVersion(),
              Dataset.FILES,
              llap ? " on LLAP" : "",
              duckDb.getMetaData().getDatabaseProductVersion(),
              System.getProperty("java.version"),
              Runtime.getRuntime().maxMemory() / GIB,
              system.getName(),
              system.getArch(),
              system.getAvailableProcessors(),
              system.getTotalMemorySize() / GIB,
              repeats,
              jarSettings.isEmpty() ? "" : "; the jar ran with " + jarSettings);
    }
  }
}
