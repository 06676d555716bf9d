package io.hivetopn.benchmarks.report;

import com.sun.management.OperatingSystemMXBean;
import io.hivetopn.benchmarks.hive.Hive;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;

/** What a reader needs to know to judge a timing. */
public final class Environment {
  private static final double GIB = 1 << 30;

  private Environment() {}

  public static String describe(Hive hive, Map<String, String> jarSettings, boolean llap)
      throws SQLException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      return ("Hive %s%s, DuckDB %s, Java %s with a heap of %.1f GiB;"
              + " %s on %s, %d cores, %.0f GiB%s.")
          .formatted(
              hive.version(),
              llap ? " on LLAP" : "",
              duckDb.getMetaData().getDatabaseProductVersion(),
              hive.jvm().version(),
              hive.jvm().maxHeapBytes() / GIB,
              system.getName(),
              system.getArch(),
              system.getAvailableProcessors(),
              system.getTotalMemorySize() / GIB,
              jarSettings.isEmpty() ? "" : "; the jar ran with " + jarSettings);
    }
  }
}
