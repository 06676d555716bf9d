package io.hivetopn.benchmarks.hive;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.PlatformManagedObject;
import java.lang.management.RuntimeMXBean;
import java.time.Duration;
import java.util.stream.Stream;
import javax.management.MBeanServerConnection;

/** The JVM in which a Hive runs, which may be this one. */
public record Jvm(ProcessHandle process, MBeanServerConnection beans) {
  /**
   * The tasks' threads come and go, so this is the whole JVM's, less its compiling to machine code.
   * An LLAP daemon's is added whole.
   */
  public Duration cpuSoFar() {
    long compiling = bean(CompilationMXBean.class).getTotalCompilationTime();
    return Stream.concat(Stream.of(process), process.children())
        .flatMap(each -> each.info().totalCpuDuration().stream())
        .reduce(Duration.ZERO, Duration::plus)
        .minusMillis(compiling);
  }

  public void collectGarbage() {
    bean(MemoryMXBean.class).gc();
  }

  public long maxHeapBytes() {
    return bean(MemoryMXBean.class).getHeapMemoryUsage().getMax();
  }

  public String version() {
    return bean(RuntimeMXBean.class).getSystemProperties().getOrDefault("java.version", "unknown");
  }

  private <T extends PlatformManagedObject> T bean(Class<T> type) {
    try {
      return ManagementFactory.getPlatformMXBean(beans, type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
