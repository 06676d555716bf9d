package io.hivetopn.plan.place;

import io.hivetopn.compat.Features;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.util.StringUtils;

/** Whether tasks will find this jar. One in Hive's {@code lib/} serves the compiler alone. */
final class JarShipping {
  private JarShipping() {}

  static boolean reachesTasks(HiveConf conf) {
    boolean isTez = conf.get("hive.execution.engine", "").equals("tez");
    boolean runsInThisJvm =
        isTez
            ? conf.getBoolean("tez.local.mode", false)
            : conf.get("mapreduce.framework.name", "local").equals("local");
    if (runsInThisJvm) {
      return true;
    }
    CodeSource source = JarShipping.class.getProtectionDomain().getCodeSource();
    if (source == null) {
      return false;
    }
    // By file name: a jar that was added from elsewhere runs from a local copy.
    String name = new Path(source.getLocation().getPath()).getName();
    return shipped(conf, isTez).stream()
        .anyMatch(path -> path.endsWith("/" + name) || path.equals(name));
  }

  /** Tez reads the auxiliary path as it is now, MapReduce as it was when Hive started. */
  private static List<String> shipped(HiveConf conf, boolean isTez) {
    String auxiliary = isTez ? conf.get("hive.aux.jars.path") : conf.getAuxJars();
    List<String> shipped = new ArrayList<>(StringUtils.getTrimmedStringCollection(auxiliary));
    SessionState session = SessionState.get();
    if (session != null) {
      if (!isTez || Features.tezShipsReloadableJars()) {
        shipped.addAll(StringUtils.getTrimmedStringCollection(session.getReloadableAuxJars()));
      }
      Set<String> added = session.list_resource(SessionState.ResourceType.JAR, null);
      if (added != null) {
        shipped.addAll(added);
      }
    }
    return shipped;
  }
}
