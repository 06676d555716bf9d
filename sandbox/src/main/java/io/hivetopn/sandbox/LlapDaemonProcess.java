package io.hivetopn.sandbox;

import static java.util.Arrays.asList;

import com.google.common.collect.ImmutableMap;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.llap.registry.LlapServiceInstanceSet;
import org.apache.hadoop.hive.llap.registry.impl.LlapRegistryService;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.jspecify.annotations.Nullable;

/**
 * Internal. Hive's LLAP daemon in a process of its own, for tests and benchmarks. It has this JVM's
 * class path, and so the jar only if it is given it.
 */
public final class LlapDaemonProcess implements AutoCloseable {
  public static final int EXECUTORS = 2;

  private static final int EXECUTOR_MEGABYTES = 1024;
  private static final int CACHE_MEGABYTES = 1024;
  private static final int ZOOKEEPER_PORT = 2181;
  private static final int POLLS = 600;

  /** What the daemon and its clients agree on. */
  private static final ImmutableMap<String, String> CLUSTER =
      ImmutableMap.<String, String>builder()
          .put("hive.llap.daemon.service.hosts", "@hive-topn")
          .put("hive.zookeeper.quorum", "127.0.0.1:" + ZOOKEEPER_PORT)
          .put("hive.llap.daemon.num.executors", Integer.toString(EXECUTORS))
          .put("hive.llap.io.threadpool.size", Integer.toString(EXECUTORS))
          .put(
              "hive.llap.daemon.memory.per.instance.mb",
              Integer.toString(EXECUTORS * EXECUTOR_MEGABYTES))
          .put("hive.llap.io.enabled", "true")
          .put("hive.llap.io.memory.size", CACHE_MEGABYTES + "Mb")
          .build();

  /** For a Hive whose queries run wholly in the daemon, or else fail. */
  public static final Map<String, String> SITE_SETTINGS =
      ImmutableMap.<String, String>builder()
          .putAll(CLUSTER)
          .put("hive.execution.mode", "llap")
          .put("hive.llap.execution.mode", "only")
          .put("topn.llap.enabled", "true")
          // The daemon's tasks report to the application master.
          .put("tez.local.mode.without.network", "false")
          .build();

  /** One for the JVM, as Hive keeps its clients of the registry for good. */
  private static @Nullable LlapRegistryService registry;

  private final Path folder;
  private final Process process;

  /**
   * Returns when the daemon takes work.
   *
   * @param folder emptied, for its settings, its spills and its log
   * @param functions the classes that it may run beside Hive's own
   */
  public LlapDaemonProcess(Path folder, List<Path> jars, List<String> functions)
      throws IOException {
    checkOnlyLoopback();
    this.folder = folder.toAbsolutePath();
    FileUtils.deleteDirectory(folder.toFile());
    Path conf = Files.createDirectories(this.folder.resolve("conf"));
    LlapServiceInstanceSet daemons = registry().getInstances();
    writeSite(conf.resolve("llap-daemon-site.xml"));
    Files.write(conf.resolve("llap-udfs.lst"), functions);
    Files.write(
        conf.resolve("llap-daemon-log4j2.properties"),
        asList(
            "appender.out.type=Console",
            "appender.out.name=out",
            "rootLogger.appenderRef.out.ref=out",
            "rootLogger.level=" + HiveLog.LEVEL));
    allowSeveralMasters();

    StringBuilder classPath = new StringBuilder(conf.toString());
    classPath.append(File.pathSeparator).append(System.getProperty("java.class.path"));
    jars.forEach(jar -> classPath.append(File.pathSeparator).append(jar.toAbsolutePath()));
    ProcessBuilder builder =
        new ProcessBuilder(command())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log().toFile());
    builder.environment().put("CLASSPATH", classPath.toString());
    process = builder.start();
    if (!await(() -> daemons.size() > 0 || !process.isAlive()) || !process.isAlive()) {
      process.destroyForcibly();
      throw new IOException("The LLAP daemon did not start. See " + log());
    }
  }

  /** In local mode each session's application master registers the same metrics in this JVM. */
  public static void allowSeveralMasters() {
    DefaultMetricsSystem.setMiniClusterMode(true);
  }

  private static void checkOnlyLoopback() throws IOException {
    for (NetworkInterface each : Collections.list(NetworkInterface.getNetworkInterfaces())) {
      if (each.isUp() && !each.isLoopback()) {
        throw new IOException(
            "An LLAP daemon listens on every address, and this network has "
                + each.getName()
                + ". Start it through bin/test-on or bin/benchmark, which make a network without.");
      }
    }
  }

  private void writeSite(Path file) throws IOException {
    Configuration site = cluster();
    site.set("hive.llap.daemon.work.dirs", folder.resolve("work").toString());
    site.set("fs.file.impl", QuickLocalFileSystem.class.getName());
    // A cache outside the heap needs Hadoop's native library, which Maven does not have.
    site.set("hive.llap.io.allocator.direct", "false");
    site.set("hive.async.log.enabled", "false");
    // A benchmark's spills would otherwise pile up for five minutes.
    site.set("hive.llap.file.cleanup.delay.seconds", "0s");
    try (OutputStream out = Files.newOutputStream(file)) {
      site.writeXml(out);
    }
  }

  private List<String> command() {
    // Java 8 cannot tell a child's process id.
    List<String> command = new ArrayList<>(asList("sh", "-c", "echo $$ >pid && exec \"$@\"", "sh"));
    command.add(Paths.get(System.getProperty("java.home"), "bin", "java").toString());
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.matches("--add-opens.*|-XX:[-+]?(Tiered|Reserved|Use).*|-Dfile.*"))
        .forEach(command::add);
    command.addAll(
        asList(
            "-Xmx" + (EXECUTORS * EXECUTOR_MEGABYTES + CACHE_MEGABYTES) * 9 / 8 + "m",
            "-Djava.io.tmpdir=" + folder,
            "org.apache.hadoop.hive.llap.daemon.impl.LlapDaemon"));
    return command;
  }

  private static synchronized LlapRegistryService registry() throws IOException {
    if (registry == null) {
      File data = Files.createTempDirectory("hive-topn-zookeeper-").toFile();
      Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(data)));
      try {
        ServerCnxnFactory.createFactory(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), ZOOKEEPER_PORT), 0)
            .startup(new ZooKeeperServer(data, data, ZooKeeperServer.DEFAULT_TICK_TIME));
      } catch (InterruptedException e) {
        throw interrupted();
      }
      registry = LlapRegistryService.getClient(cluster());
    }
    return registry;
  }

  private static Configuration cluster() {
    Configuration conf = new Configuration(false);
    CLUSTER.forEach(conf::set);
    return conf;
  }

  /** Returns whether it came true within two minutes. */
  private static boolean await(BooleanSupplier condition) throws InterruptedIOException {
    try {
      for (int poll = 0; poll < POLLS && !condition.getAsBoolean(); poll++) {
        Thread.sleep(200);
      }
    } catch (InterruptedException e) {
      throw interrupted();
    }
    return condition.getAsBoolean();
  }

  private static InterruptedIOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("while waiting for the LLAP daemon");
  }

  public Path log() {
    return folder.resolve("daemon.log");
  }

  public long pid() throws IOException {
    return Long.parseLong(Files.readAllLines(folder.resolve("pid")).get(0));
  }

  /** Returns when it has left the registry, and its ports are free for another. */
  @Override
  public void close() throws IOException {
    LlapServiceInstanceSet daemons = registry().getInstances();
    process.destroy();
    await(() -> daemons.size() == 0);
    process.destroyForcibly();
    await(() -> !process.isAlive());
  }
}
