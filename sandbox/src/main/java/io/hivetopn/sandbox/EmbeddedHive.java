package io.hivetopn.sandbox;

import io.hivetopn.client.Mode;
import io.hivetopn.client.Session;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;

/**
 * Hive on Tez inside this JVM, with no server and no network. Hive's configuration and metastore
 * are static, so a JVM starts only one.
 *
 * <p>The system property {@code hivetopn.jar} names the jar that sessions add.
 */
public final class EmbeddedHive implements AutoCloseable {
  private static final String[] SCRATCH_SETTINGS = {
    "hadoop.tmp.dir",
    "hive.exec.local.scratchdir",
    "hive.exec.scratchdir",
    "hive.querylog.location",
    "hive.user.install.directory",
    "mapreduce.jobtracker.staging.root.dir",
    // By default the working directory, where Tez deletes any file named like an added jar.
    "tez.local.cache.root.folder",
    "tez.staging-dir"
  };

  private final Warehouse warehouse;
  private final Path scratch;
  private final List<EmbeddedSession> sessions = new ArrayList<>();

  private EmbeddedHive(Warehouse warehouse, Path scratch) {
    this.warehouse = warehouse;
    this.scratch = scratch;
  }

  /**
   * Starts on a folder that holds the tables and the log, and is made if it is missing.
   *
   * @throws IOException with a message for the user, if the folder or the jar cannot be used
   */
  public static EmbeddedHive start(Path folder) throws IOException {
    return start(folder, Collections.emptyMap());
  }

  /** Starts with further settings, which count as the site's own: {@code RESET} returns to them. */
  public static EmbeddedHive start(Path folder, Map<String, String> settings) throws IOException {
    Path jar = Paths.get(System.getProperty("hivetopn.jar", "hive-plugin/target/hive-topn.jar"));
    if (!Files.isRegularFile(jar)) {
      throw new IOException(jar + " is missing. Build it with 'mvn package'.");
    }
    if (StringUtils.containsWhitespace(FileUtils.getTempDirectoryPath())) {
      throw new IOException(
          "ADD JAR cannot read from "
              + FileUtils.getTempDirectoryPath()
              + ". Set java.io.tmpdir to a path without spaces.");
    }
    EmbeddedHive hive =
        new EmbeddedHive(Warehouse.open(folder), Files.createTempDirectory("hive-topn-scratch-"));
    // At exit and not in close, so that an interrupted run leaves nothing either.
    Runtime.getRuntime().addShutdownHook(new Thread(hive::deleteScratch));
    // ADD JAR cannot quote a path, and a build may replace the original while Hive reads it.
    Files.copy(jar, hive.jar());
    HiveLog.writeTo(hive.log());
    TezChatterFilter.install();
    System.setProperty("derby.stream.error.file", hive.scratch.resolve("derby.log").toString());
    hive.writeSite(settings);
    return hive;
  }

  /** For a JVM that halts, and so runs no shutdown hook. Old shuffles there can take gigabytes. */
  public void deleteScratch() {
    FileUtils.deleteQuietly(scratch.toFile());
  }

  /** Starts on a new temporary folder, of which only the log outlives the JVM. */
  public static EmbeddedHive startTemporary(Map<String, String> settings) throws IOException {
    EmbeddedHive hive = start(Files.createTempDirectory("hive-topn-"), settings);
    Runtime.getRuntime().addShutdownHook(new Thread(hive.warehouse::deleteAllButLog));
    return hive;
  }

  private void writeSite(Map<String, String> settings) throws IOException {
    Configuration site = new Configuration(false);
    site.addResource(EmbeddedHive.class.getResource("site.xml"));
    site.set(
        "javax.jdo.option.ConnectionURL", "jdbc:derby:" + warehouse.metastore() + ";create=true");
    site.set("hive.metastore.warehouse.dir", warehouse.tables().toString());
    for (String name : SCRATCH_SETTINGS) {
      site.set(name, scratch.resolve(name).toString());
    }
    Files.createDirectory(scratch.resolve("tez.local.cache.root.folder"));
    // A session deletes this folder when it closes.
    site.set("hive.downloaded.resources.dir", scratch.resolve("resources") + "/${hive.session.id}");
    settings.forEach(site::set);
    Path file = scratch.resolve("hive-site.xml");
    try (OutputStream out = Files.newOutputStream(file)) {
      site.writeXml(out);
    }
    HiveConf.setHiveSiteLocation(file.toUri().toURL());
  }

  /** The jar, at a path that {@code ADD JAR} accepts as it is. */
  public Path jar() {
    return scratch.resolve("hive-topn.jar");
  }

  /** The file that Hive logs to. */
  public Path log() {
    return warehouse.log();
  }

  /** Opens a session that has added the jar and set its hook. */
  public Session connect() {
    Session session = connectWithoutJar();
    session.run("ADD JAR " + jar());
    session.run("SET " + Mode.HOOKS_SETTING + "=" + Mode.HOOK);
    return session;
  }

  /** Opens a session that knows nothing of the jar. */
  public synchronized Session connectWithoutJar() {
    sessions.removeIf(EmbeddedSession::isClosed);
    EmbeddedSession session = new EmbeddedSession();
    sessions.add(session);
    return session;
  }

  /** Closes the sessions that are still open. The tables and the log stay. */
  @Override
  public synchronized void close() throws IOException {
    try {
      sessions.forEach(EmbeddedSession::close);
    } finally {
      warehouse.close();
    }
  }
}
