package io.hivetopn.qtests.server;

import io.hivetopn.qtests.LlapSession;
import io.hivetopn.sandbox.EmbeddedHive;
import io.hivetopn.sandbox.LlapDaemonProcess;
import io.hivetopn.sandbox.server.HiveServer;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.server.HiveServer2;
import org.slf4j.LoggerFactory;

/**
 * HiveServer2 of the version on the class path, set up like the embedded Hive. The arguments are a
 * folder, a port, and settings for {@code hive-site.xml} as {@code name=value}. It runs until its
 * standard input ends, and so never outlives the process that started it.
 */
public final class ServerMain {
  static final String PID_FILE = "pid";

  private ServerMain() {}

  public static void main(String[] args) throws IOException {
    Map<String, String> site = new HashMap<>(HiveServer.SITE_SETTINGS);
    site.put("hive.server2.thrift.port", args[1]);
    site.put("hive.server2.logging.operation.log.location", args[0] + "/operations");
    site.put("hive.exec.post.hooks", JobCounterLog.class.getName());
    // Hive 3.1 would take Hadoop's default of -1 for a size, and ask for fewer than no splits.
    site.put("hive.tez.container.size", "1024");
    site.put("tez.runtime.io.sort.mb", "8");
    site.put("mapreduce.task.io.sort.mb", "8");
    for (int i = 2; i < args.length; i++) {
      String[] setting = args[i].split("=", 2);
      site.put(setting[0], setting[1]);
    }
    boolean hasOwnDaemon = Boolean.getBoolean("hivetopn.llap");
    site.putAll(hasOwnDaemon ? LlapDaemonProcess.SITE_SETTINGS : Collections.emptyMap());
    EmbeddedHive hive = EmbeddedHive.start(Paths.get(args[0]), site);
    if (hasOwnDaemon) {
      // It ends with the namespace that bin/test-on has made.
      LlapSession.startDaemon(Paths.get(args[0]));
    }
    // Java 8 has no other way to learn a process's id.
    String pid = StringUtils.substringBefore(ManagementFactory.getRuntimeMXBean().getName(), "@");
    Files.write(Paths.get(args[0], PID_FILE), Collections.singleton(pid));
    HiveServer.logCounters();

    if (site.containsKey("hive.llap.daemon.service.hosts")) {
      LlapDaemonProcess.allowSeveralMasters();
    }
    HiveConf.setLoadHiveServer2Config(true);
    try {
      HiveServer2 server = new HiveServer2();
      server.init(new HiveConf());
      server.start();
      IOUtils.toByteArray(System.in);
    } catch (RuntimeException | LinkageError e) {
      LoggerFactory.getLogger(ServerMain.class).error("The server did not start.", e);
    } finally {
      hive.deleteScratch();
      // An orderly exit waits for running queries.
      Runtime.getRuntime().halt(0);
    }
  }
}
