package io.hivetopn.plan;

import static java.util.Arrays.asList;

import io.hivetopn.plan.graph.Vertex;
import io.hivetopn.plan.reason.Outcome;
import io.hivetopn.plan.reason.Reason;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.tez.DagUtils;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.util.StringUtils;

/** Whether tasks will find this jar. One in Hive's {@code lib/} serves the compiler alone. */
public final class JarShipping {
  private JarShipping() {}

  public static Outcome<Vertex> ifEditable(Vertex vertex, HiveConf conf, Options options) {
    if (vertex.work.getLlapMode() && !options.llapEnabled) {
      return Outcome.refused(Reason.LLAP, Options.LLAP_ENABLED);
    }
    // Even for LLAP, as the application master reads the plan to make the splits.
    return reachesTasks(conf) ? Outcome.of(vertex) : Outcome.refused(Reason.NOT_SHIPPED);
  }

  private static boolean reachesTasks(HiveConf conf) {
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
    Set<String> names = namesOf(source.getLocation().getPath());
    return shipped(conf, isTez).stream()
        .map(String::trim)
        .filter(jar -> !jar.isEmpty())
        .anyMatch(jar -> !Collections.disjoint(names, namesOf(jar)));
  }

  /**
   * A link such as {@code hive-topn.jar -> hive-topn-0.1.0.jar} goes by both, as the JVM follows
   * it.
   */
  private static Set<String> namesOf(String jar) {
    File file = new File(new Path(jar).toUri().getPath());
    try {
      return new HashSet<>(asList(file.getName(), file.getCanonicalFile().getName()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** MapReduce reads the auxiliary path as it was when Hive started. */
  private static List<String> shipped(HiveConf conf, boolean isTez) {
    if (isTez) {
      return asList(DagUtils.getTempFilesFromConf(new Configuration(conf)));
    }
    List<String> shipped =
        new ArrayList<>(StringUtils.getTrimmedStringCollection(conf.getAuxJars()));
    SessionState session = SessionState.get();
    if (session != null) {
      shipped.addAll(StringUtils.getTrimmedStringCollection(session.getReloadableAuxJars()));
      Set<String> added = session.list_resource(SessionState.ResourceType.JAR, null);
      if (added != null) {
        shipped.addAll(added);
      }
    }
    return shipped;
  }
}
