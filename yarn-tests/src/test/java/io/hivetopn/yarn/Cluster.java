package io.hivetopn.yarn;

import io.hivetopn.sandbox.EmbeddedHive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.tez.test.MiniTezCluster;

/** YARN with one node, and an embedded Hive that submits to it. */
final class Cluster implements AutoCloseable {
  final EmbeddedHive hive;
  private final MiniTezCluster yarn = new MiniTezCluster("hive-topn");

  Cluster(Map<String, String> moreSettings) throws IOException {
    Configuration conf = new Configuration();
    conf.set("fs.defaultFS", "file:///");
    conf.setBoolean("yarn.nodemanager.disk-health-checker.enable", false);
    conf.setInt("yarn.scheduler.minimum-allocation-mb", 256);
    // The application master, and two small containers or one large: tasks have to share them.
    conf.setInt("yarn.minicluster.yarn.nodemanager.resource.memory-mb", 2048 + 256);
    conf.setFloat("yarn.scheduler.capacity.maximum-am-resource-percent", 1);
    yarn.init(conf);
    yarn.start();
    Map<String, String> site = site();
    site.putAll(moreSettings);
    hive = EmbeddedHive.start(Paths.get(System.getProperty("hivetopn.folder")), site);
  }

  private Map<String, String> site() throws IOException {
    Map<String, String> site = new HashMap<>(yarn.getConfig().getValByRegex("^yarn\\."));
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
  public void close() throws IOException {
    try {
      hive.close();
    } finally {
      yarn.stop();
    }
  }
}
