package io.hivetopn.compat;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** ORC's filter plugins, which it switches on all together or not at all. */
public final class OrcPlugins {
  /** By name, because the ORC of Hive 3.1 has none. */
  private static final String SERVICE = "org.apache.orc.filter.PluginFilterService";

  private static final String OURS = "io.hivetopn.scan.orc.CutoffFilterService";

  private OrcPlugins() {}

  public static boolean exist() {
    return service() != null;
  }

  /** Those that ORC would find on this thread, apart from ours. */
  public static List<Object> others() {
    List<Object> others = new ArrayList<>();
    Class<?> service = service();
    if (service != null) {
      ServiceLoader.load(service).forEach(others::add);
    }
    others.removeIf(plugin -> plugin.getClass().getName().equals(OURS));
    return others;
  }

  private static @Nullable Class<?> service() {
    try {
      return Class.forName(SERVICE);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }
}
