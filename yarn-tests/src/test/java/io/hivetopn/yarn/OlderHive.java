package io.hivetopn.yarn;

import static java.util.Arrays.asList;

import io.hivetopn.client.JdbcSession;
import io.hivetopn.client.Mode;
import io.hivetopn.client.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The HiveServer2 that {@code bin/test-on} names, whose containers get its Java and its jars. */
final class OlderHive implements AutoCloseable {
  private static final String JAVA_HOME = System.getProperty("hivetopn.server.java.home", "");
  private static final String CLASS_PATH = System.getProperty("hivetopn.server.class.path", "");
  private static final String JAR = System.getProperty("hivetopn.jar");

  /** Free, because the tests have a network of their own. */
  private static final String PORT = "10000";

  private final Process process;

  OlderHive(Path folder, Map<String, String> ofCluster) throws IOException, InterruptedException {
    Map<String, String> site = new HashMap<>(ofCluster);
    site.put("tez.ignore.lib.uris", "true");
    site.put("tez.use.cluster.hadoop-libs", "false");
    site.put("tez.cluster.additional.classpath.prefix", CLASS_PATH);
    site.put("tez.am.launch.env", "JAVA_HOME=" + JAVA_HOME);
    site.put("tez.task.launch.env", "JAVA_HOME=" + JAVA_HOME);
    site.put("tez.am.launch.cmd-opts", "-XX:TieredStopAtLevel=1");
    site.put("hive.tez.java.opts", "-XX:TieredStopAtLevel=1");
    List<String> command =
        new ArrayList<>(
            asList(
                JAVA_HOME + "/bin/java",
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-Dhivetopn.jar=" + JAR,
                "-cp",
                CLASS_PATH,
                "io.hivetopn.qtests.server.ServerMain",
                folder.toString(),
                PORT));
    site.forEach((name, value) -> command.add(name + "=" + value));
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(folder.resolveSibling("server.log").toFile())
            .start();
    while (process.isAlive() && !answers()) {
      Thread.sleep(500);
    }
  }

  static boolean isAskedFor() {
    return !JAVA_HOME.isEmpty();
  }

  Session connect() {
    Session session = JdbcSession.open("jdbc:hive2://127.0.0.1:" + PORT, "root");
    session.run("ADD JAR " + JAR);
    session.run("SET " + Mode.HOOKS_SETTING + "=" + Mode.HOOK);
    return session;
  }

  private boolean answers() {
    try {
      connect().close();
      return true;
    } catch (IllegalStateException notYet) {
      return false;
    }
  }

  @Override
  public void close() {
    process.destroy();
  }
}
