package io.hivetopn.yarn;

import io.hivetopn.client.Session;
import io.hivetopn.client.StrictSession;
import io.hivetopn.sandbox.EmbeddedHive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.tez.test.MiniTezCluster;

/**
 * HDFS and YARN with two nodes, and a Hive that submits to them: embedded, or {@link OlderHive}.
 */
final class Cluster implements AutoCloseable {
  private static final int NODES = 2;

  private final MiniDFSCluster hdfs;
  private final MiniTezCluster yarn = new MiniTezCluster("hive-topn", NODES);
  private final AutoCloseable hive;
  private final Supplier<Session> sessions;

  Cluster(Map<String, String> moreSettings) throws IOException, InterruptedException {
    Path folder = Paths.get(System.getProperty("hivetopn.folder"));
    Configuration conf = new Configuration();
    hdfs =
        new MiniDFSCluster.Builder(conf, folder.resolveSibling("hdfs").toFile())
            .numDataNodes(NODES)
            .build();
    conf.set("fs.defaultFS", hdfs.getURI().toString());
    conf.setBoolean("yarn.nodemanager.disk-health-checker.enable", false);
    conf.setInt("yarn.scheduler.minimum-allocation-mb", 256);
    // The application master, and three small containers or one large: tasks have to share them.
    conf.setInt("yarn.minicluster.yarn.nodemanager.resource.memory-mb", 1536);
    conf.setFloat("yarn.scheduler.capacity.maximum-am-resource-percent", 1);
    yarn.init(conf);
    yarn.start();
    Map<String, String> site = site();
    site.putAll(moreSettings);
    if (OlderHive.isAskedFor()) {
      OlderHive server = new OlderHive(folder, site);
      hive = server;
      sessions = server::connect;
    } else {
      EmbeddedHive embedded = EmbeddedHive.start(folder, site);
      hive = embedded;
      sessions = embedded::connect;
    }
  }

  /** With the jar and its hook. */
  Session connect() {
    return new StrictSession(sessions.get());
  }

  private Map<String, String> site() throws IOException {
    Map<String, String> site = new HashMap<>(yarn.getConfig().getValByRegex("^yarn\\."));
    site.put("fs.defaultFS", hdfs.getURI().toString());
    site.put("fs.file.impl", "org.apache.hadoop.fs.LocalFileSystem");
    site.put("tez.local.mode", "false");
    site.put("tez.local.mode.without.network", "false");
    site.put("tez.ignore.lib.uris", "false");
    site.put("tez.lib.uris", yarn.getConfig().get("tez.lib.uris"));
    site.put("tez.use.cluster.hadoop-libs", "true");
    site.put("tez.am.task.max.failed.attempts", "2");
    site.put("tez.am.resource.memory.mb", "768");
    site.put("hive.tez.container.size", "768");
    site.put("tez.runtime.io.sort.mb", "32");
    site.put("tez.task.get-task.sleep.interval-ms.max", "50");
    site.put("tez.task.am.heartbeat.interval-ms.max", "50");
    site.put("tez.dag.status.pollinterval-ms", "100");
    String options =
        Files.readAllLines(Paths.get("../sandbox/jvm.args")).stream()
            .filter(line -> line.startsWith("-"))
            .collect(Collectors.joining(" ", "-XX:TieredStopAtLevel=1 ", ""));
    site.put("tez.am.launch.cmd-opts", options);
    site.put("hive.tez.java.opts", options);
    return site;
  }

  @Override
  public void close() throws Exception {
    try {
      hive.close();
    } finally {
      yarn.stop();
      hdfs.shutdown();
    }
  }
}
