package io.hivetopn.plan;

import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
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
    boolean runsInThisJvm =
        conf.get("hive.execution.engine", "").equals("tez")
            ? conf.getBoolean("tez.local.mode", false)
            : conf.get("mapreduce.framework.name", "local").equals("local");
    CodeSource source = JarShipping.class.getProtectionDomain().getCodeSource();
    return runsInThisJvm || (source != null && isShipped(source.getLocation().getPath(), conf));
  }

  /** By file name: a jar that was added from elsewhere runs from a local copy. */
  private static boolean isShipped(String jar, HiveConf conf) {
    List<String> shipped =
        new ArrayList<>(StringUtils.getTrimmedStringCollection(conf.getAuxJars()));
    SessionState session = SessionState.get();
    if (session != null) {
      shipped.addAll(Arrays.asList(StringUtils.getTrimmedStrings(session.getReloadableAuxJars())));
      Set<String> added = session.list_resource(SessionState.ResourceType.JAR, null);
      if (added != null) {
        shipped.addAll(added);
      }
    }
    String name = new Path(jar).getName();
    return shipped.stream().anyMatch(path -> path.endsWith("/" + name) || path.equals(name));
  }
}
