package io.hivetopn.qtests;

import io.hivetopn.client.JdbcSession;
import io.hivetopn.client.Mode;
import io.hivetopn.client.Session;
import io.hivetopn.client.StrictSession;
import io.hivetopn.sandbox.EmbeddedHive;
import io.hivetopn.sandbox.LlapDaemonProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;
import org.apache.hive.common.util.HiveVersionInfo;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives tests the JVM's one Hive. A parameter of type {@link EmbeddedHive} is that Hive. One of
 * type {@link Session} is a new session with the jar and its hook, in a new database; it closes
 * when its test ends, or its class if a {@code @BeforeAll} method asked for it. A statement on
 * which the jar falls back to stock Hive fails.
 *
 * <p>With {@code -Dhivetopn.url}, a session is a connection to that HiveServer2 instead. With
 * {@code -Dhivetopn.llap}, its queries run in an LLAP daemon that has the jar.
 */
public final class SharedHive implements ParameterResolver {
  private static final Namespace NAMESPACE = Namespace.create(SharedHive.class);
  private static final Path FOLDER =
      Paths.get(System.getProperty("hivetopn.folder", "target/hive"));
  private static final AtomicInteger DATABASES = new AtomicInteger();
  private static final String URL = System.getProperty("hivetopn.url", "");
  private static final String ENGINE = System.getProperty("hivetopn.engine", "tez");
  private static final boolean IS_LLAP = Boolean.getBoolean("hivetopn.llap");

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == EmbeddedHive.class || type == Session.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    if (parameter.getParameter().getType() == EmbeddedHive.class) {
      return embedded(context);
    }
    Session connected = URL.isEmpty() ? embedded(context).connect() : connectToServer();
    Session session = new StrictSession(IS_LLAP ? new LlapSession(connected) : connected);
    // A server outlives the run, and may have other users.
    String database = "topn_test_" + (URL.isEmpty() ? DATABASES.incrementAndGet() : unique());
    session.run("SET hive.execution.engine=" + ENGINE);
    session.run("CREATE DATABASE " + database);
    session.run("USE " + database);
    // A store closes what it holds, the last first.
    context.getStore(NAMESPACE).put(database, session);
    if (!URL.isEmpty()) {
      AutoCloseable tables = () -> session.run("DROP DATABASE " + database + " CASCADE");
      context.getStore(NAMESPACE).put(tables, tables);
    }
    return session;
  }

  /** Whether this is the Hive on which the {@code .q.out} files are recorded. */
  public static boolean isAsRecorded() {
    return canHaveTransactions() && !IS_LLAP;
  }

  /** Only the embedded metastore can be given the tables for them. */
  public static boolean canHaveTransactions() {
    return URL.isEmpty() && ENGINE.equals("tez") && HiveVersionInfo.getVersion().equals("4.0.1");
  }

  public static boolean isLlap() {
    return IS_LLAP;
  }

  private static String unique() {
    return UUID.randomUUID().toString().replace('-', '_');
  }

  private static Session connectToServer() {
    JdbcSession session = JdbcSession.open(URL, System.getProperty("user.name"));
    session.run("SET hive.query.results.cache.enabled=false");
    // Hive 3.1 would refuse the settings of Hive 4.
    session.run("SET hive.conf.validation=false");
    if (!session.hasHook()) {
      session.run("ADD JAR " + System.getProperty("hivetopn.jar"));
      session.run("SET " + Mode.HOOKS_SETTING + "=" + Mode.HOOK);
    }
    return session;
  }

  private static EmbeddedHive embedded(ExtensionContext context) {
    ExtensionContext.Store store = context.getRoot().getStore(NAMESPACE);
    if (IS_LLAP) {
      store.getOrComputeIfAbsent(LlapDaemonProcess.class, key -> LlapSession.startDaemon(FOLDER));
    }
    return store.getOrComputeIfAbsent(EmbeddedHive.class, key -> start(), EmbeddedHive.class);
  }

  private static EmbeddedHive start() {
    try {
      FileUtils.deleteDirectory(FOLDER.toFile());
      Map<String, String> site = new HashMap<>();
      // Zeroing a sort buffer of the stock size for each task would slow every small query.
      site.put("tez.runtime.io.sort.mb", "8");
      site.putAll(IS_LLAP ? LlapDaemonProcess.SITE_SETTINGS : Collections.emptyMap());
      return EmbeddedHive.start(FOLDER, site);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
