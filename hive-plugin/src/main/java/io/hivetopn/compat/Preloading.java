package io.hivetopn.compat;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the classes of an added jar together in one class loader.
 *
 * <p>On Java 8, Tez 0.9 in local mode appends a session's jars to the JVM's own class path when it
 * runs a job. From then on, the session's loader finds every class that it has not yet loaded in
 * its parent. To the JVM that is another package, so the hook could not reach its own settings.
 * Whatever Hive loads by name therefore loads all the rest at once.
 */
public final class Preloading {
  private static final Logger LOG = LoggerFactory.getLogger(Preloading.class);
  private static final String SUFFIX = ".class";

  static {
    ClassLoader system = ClassLoader.getSystemClassLoader();
    if (system instanceof URLClassLoader && !system.equals(Preloading.class.getClassLoader())) {
      loadAll();
    }
  }

  private Preloading() {}

  /** For a static initializer. The work is done once, by this class's own. */
  public static void ensure() {}

  private static void loadAll() {
    URL location = Preloading.class.getProtectionDomain().getCodeSource().getLocation();
    try (JarFile jar = new JarFile(new File(location.toURI()))) {
      jar.stream()
          .map(JarEntry::getName)
          .filter(name -> name.startsWith("io/hivetopn/") && name.endsWith(SUFFIX))
          .forEach(
              name -> load(name.substring(0, name.length() - SUFFIX.length()).replace('/', '.')));
    } catch (IOException | URISyntaxException | IllegalArgumentException e) {
      LOG.warn("hive-topn could not list its own classes in {}", location, e);
    }
  }

  private static void load(String name) {
    try {
      Class.forName(name, false, Preloading.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError e) {
      LOG.debug("{} is of no use on this version of Hive", name, e);
    }
  }
}
