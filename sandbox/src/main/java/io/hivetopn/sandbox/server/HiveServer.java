package io.hivetopn.sandbox.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.Resources;
import io.hivetopn.client.Mode;
import io.hivetopn.client.ScriptText;
import io.hivetopn.client.Session;
import io.hivetopn.sandbox.EmbeddedHive;
import io.hivetopn.sandbox.TransactionTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.server.HiveServer2;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;

/**
 * HiveServer2 with the jar's hook and functions, and transactional tables. The arguments are the
 * folder of its tables, and that of the user's configuration, which may be missing. The jar must be
 * on the class path, and named by the system property {@code hivetopn.jar}.
 */
public final class HiveServer {
  /** What HiveServer2 needs beyond the settings of the embedded Hive. */
  public static final ImmutableMap<String, String> SITE_SETTINGS =
      ImmutableMap.<String, String>builder()
          .put("hive.server2.thrift.bind.host", "127.0.0.1")
          .put("hive.server2.webui.port", "0")
          .put("hive.server2.enable.doAs", "false")
          .put("hive.notification.event.poll.interval", "0s")
          .put("hive.scheduled.queries.executor.enabled", "false")
          .put("hive.server2.materializedviews.registry.impl", "DUMMY")
          .build();

  private HiveServer() {}

  public static void main(String[] args) {
    try {
      start(Paths.get(args[0]), Paths.get(args[1]));
    } catch (IOException | SQLException | RuntimeException | LinkageError e) {
      e.printStackTrace();
      // Hive's threads would keep the JVM alive.
      System.exit(1);
    }
  }

  private static void start(Path tables, Path userFolder) throws IOException, SQLException {
    Map<String, String> site = new HashMap<>(SITE_SETTINGS);
    site.putAll(TransactionTables.SITE_SETTINGS);
    site.putAll(userSettings(userFolder));
    // A list of the user's adds to ours, and does not replace it.
    site.merge(Mode.HOOKS_SETTING, Mode.HOOK, HiveServer::join);
    site.merge(
        "hive.aux.jars.path", "file://" + System.getProperty("hivetopn.jar"), HiveServer::join);
    // First, so that no hook that throws can keep a turn from ending.
    site.merge(
        "hive.query.lifetime.hooks",
        OneQueryAtATime.class.getName(),
        (users, ours) -> join(ours, users));
    site.put("hive.server2.global.init.file.location", initFile(userFolder).toString());

    EmbeddedHive hive = EmbeddedHive.start(tables, site);
    // Also keeps the lock on the folder from the garbage collector.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> IOUtils.closeQuietly(hive::close)));
    System.out.println("Starting HiveServer2. Its log is " + hive.log());
    try (Session session = hive.connectWithoutJar()) {
      TransactionTables.create(session);
    }
    logCounters();
    HiveServer2 server = new HiveServer2();
    server.init(new HiveConf());
    server.start();
    System.out.println("HiveServer2 has started.");
  }

  /** These write the counters to a query's log. A real server logs everything at this level. */
  public static void logCounters() {
    Configurator.setLevel("org.apache.hadoop.hive.ql.exec.Task", Level.INFO);
    Configurator.setLevel("org.apache.hadoop.hive.ql.exec.tez.TezTask", Level.INFO);
  }

  private static Map<String, String> userSettings(Path folder) throws IOException {
    Configuration files = new Configuration(false);
    for (String name : Arrays.asList("hive-site.xml", "hiveserver2-site.xml")) {
      if (Files.exists(folder.resolve(name))) {
        files.addResource(folder.resolve(name).toUri().toURL());
      }
    }
    Map<String, String> settings = new HashMap<>();
    files.forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
    return settings;
  }

  private static String join(String firstList, String secondList) {
    return Arrays.stream((firstList + "," + secondList).split(","))
        .map(String::trim)
        .filter(item -> !item.isEmpty())
        .distinct()
        .collect(Collectors.joining(","));
  }

  /** What each connection runs first: the script of the functions, then the user's own. */
  private static Path initFile(Path userFolder) throws IOException {
    Path own = userFolder.resolve(".hiverc");
    String script =
        Resources.toString(Resources.getResource("hive-topn-functions.sql"), UTF_8)
            + (Files.exists(own) ? ScriptText.read(own) : "");
    Path file = Files.createTempFile("hive-topn-", ".hiverc");
    file.toFile().deleteOnExit();
    return Files.write(file, script.getBytes(UTF_8));
  }
}
