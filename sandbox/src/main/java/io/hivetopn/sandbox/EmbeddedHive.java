package io.hivetopn.sandbox;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;

/**
 * Hive on Tez inside this JVM, with no server and no network. Hive's configuration is static, so a
 * JVM runs one at a time.
 *
 * <p>The system property {@code hivetopn.jar} names the jar that sessions add.
 */
public final class EmbeddedHive implements AutoCloseable {
  private final Path folder;
  private final Path scratch;
  private final List<EmbeddedSession> sessions = new ArrayList<>();

  private EmbeddedHive(Path folder, Path scratch) {
    this.folder = folder;
    this.scratch = scratch;
  }

  /** Starts on a folder that holds the tables and the log, and is made if it is missing. */
  public static EmbeddedHive start(Path folder) throws IOException {
    return start(folder, Collections.emptyMap());
  }

  /** Starts with further settings, which count as the site's own: {@code RESET} returns to them. */
  public static EmbeddedHive start(Path folder, Map<String, String> settings) throws IOException {
    Path jar = Paths.get(System.getProperty("hivetopn.jar", "hive-plugin/target/hive-topn.jar"));
    if (!Files.isRegularFile(jar)) {
      throw new NoSuchFileException(jar.toString(), null, "build the jar with 'mvn package' first");
    }
    EmbeddedHive hive =
        new EmbeddedHive(
            Files.createDirectories(folder).toRealPath(), Files.createTempDirectory("hive-topn-"));
    // ADD JAR cannot quote a path, and a build may replace the original while Hive reads it.
    Files.copy(jar, hive.jar());
    HiveLog.writeTo(hive.log());
    TezChatterFilter.install();
    System.setProperty("derby.stream.error.file", hive.scratch.resolve("derby.log").toString());
    hive.writeSite(settings);
    return hive;
  }

  private void writeSite(Map<String, String> settings) throws IOException {
    Configuration site = new Configuration(false);
    site.addResource(EmbeddedHive.class.getResource("site.xml"));
    site.set(
        "javax.jdo.option.ConnectionURL",
        "jdbc:derby:" + folder.resolve("metastore") + ";create=true");
    site.set("hive.metastore.warehouse.dir", folder.resolve("tables").toString());
    for (String name :
        new String[] {
          "hadoop.tmp.dir",
          "hive.exec.local.scratchdir",
          "hive.exec.scratchdir",
          "hive.querylog.location",
          "hive.user.install.directory",
          "mapreduce.jobtracker.staging.root.dir",
          "tez.staging-dir"
        }) {
      site.set(name, scratch.resolve(name).toString());
    }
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
    return folder.resolve("hive.log");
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
  public synchronized void close() {
    try {
      sessions.forEach(EmbeddedSession::close);
    } finally {
      FileUtils.deleteQuietly(scratch.toFile());
    }
  }
}
