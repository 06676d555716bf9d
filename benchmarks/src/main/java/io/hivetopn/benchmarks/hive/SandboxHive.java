package io.hivetopn.benchmarks.hive;

import io.hivetopn.client.Session;
import io.hivetopn.sandbox.EmbeddedHive;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import org.apache.hive.common.util.HiveVersionInfo;

/** The Hive of this JVM. */
public record SandboxHive(EmbeddedHive embedded) implements Hive {
  @Override
  public Session connect() {
    return embedded.connect();
  }

  @Override
  public Session connectWithoutJar() {
    return embedded.connectWithoutJar();
  }

  @Override
  public Jvm jvm() {
    return new Jvm(ProcessHandle.current(), ManagementFactory.getPlatformMBeanServer());
  }

  @Override
  public String version() {
    return HiveVersionInfo.getVersion();
  }

  @Override
  public void close() throws IOException {
    embedded.close();
  }
}
