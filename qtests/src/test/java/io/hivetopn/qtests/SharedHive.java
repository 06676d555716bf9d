package io.hivetopn.qtests;

import io.hivetopn.sandbox.EmbeddedHive;
import io.hivetopn.sandbox.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives tests the JVM's one Hive. A parameter of type {@link EmbeddedHive} is that Hive. One of
 * type {@link Session} is a new session with the jar and its hook, in a new database; it closes
 * when its test ends, or its class if a {@code @BeforeAll} method asked for it.
 */
public final class SharedHive implements ParameterResolver {
  private static final Namespace NAMESPACE = Namespace.create(SharedHive.class);
  private static final Path FOLDER = Paths.get("target", "hive");
  private static final AtomicInteger DATABASES = new AtomicInteger();

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == EmbeddedHive.class || type == Session.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    EmbeddedHive hive =
        context
            .getRoot()
            .getStore(NAMESPACE)
            .getOrComputeIfAbsent(EmbeddedHive.class, key -> start(), EmbeddedHive.class);
    if (parameter.getParameter().getType() == EmbeddedHive.class) {
      return hive;
    }
    Session session = hive.connect();
    String database = "test_" + DATABASES.incrementAndGet();
    // A store closes what it holds.
    context.getStore(NAMESPACE).put(database, session);
    session.run("CREATE DATABASE " + database);
    session.run("USE " + database);
    return session;
  }

  private static EmbeddedHive start() {
    try {
      FileUtils.deleteDirectory(FOLDER.toFile());
      // Zeroing a sort buffer of the stock size for each task would be much of a small query's
      // time.
      return EmbeddedHive.start(FOLDER, Collections.singletonMap("tez.runtime.io.sort.mb", "8"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
