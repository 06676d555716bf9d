package io.hivetopn.compat;

import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Tez 0.10 looks up a task's input format and its splits in a class loader of its own. On a cluster
 * that sees every added jar. In local mode it sees only those that were added after the session's
 * first job, and keeps them for good.
 */
public final class TezLoader {
  private TezLoader() {}

  /**
   * An action that adds the jar of these classes as Tez would. It does nothing where not needed.
   */
  public static Runnable toShow(List<Class<?>> shells, Configuration conf) {
    if (!conf.getBoolean("tez.local.mode", false)) {
      return () -> {};
    }
    try {
      Class<?> type = Class.forName("org.apache.tez.common.TezClassLoader");
      URLClassLoader loader = (URLClassLoader) type.getMethod("getInstance").invoke(null);
      Method addUrl = type.getMethod("addURL", URL.class);
      return () -> show(shells, loader, addUrl);
    } catch (ClassNotFoundException olderTez) {
      return () -> {};
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("TezClassLoader", e);
    }
  }

  private static void show(List<Class<?>> shells, URLClassLoader loader, Method addUrl) {
    try {
      for (Class<?> shell : shells) {
        if (!has(loader, shell)) {
          addUrl.invoke(loader, shell.getProtectionDomain().getCodeSource().getLocation());
          // Now, as the file may go with its session.
          loader.loadClass(shell.getName());
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("TezClassLoader", e);
    }
  }

  private static boolean has(ClassLoader loader, Class<?> shell) {
    try {
      loader.loadClass(shell.getName());
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
