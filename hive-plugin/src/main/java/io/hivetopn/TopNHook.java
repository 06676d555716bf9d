package io.hivetopn;

import io.hivetopn.compat.HiveFit;
import io.hivetopn.compat.Preloading;
import io.hivetopn.plan.edit.Rewrite;
import io.hivetopn.plan.graph.PlanGraph;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hive.common.util.HiveVersionInfo;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes Top-N queries shuffle only the rows that can be in their answer.
 *
 * <pre>
 * ADD JAR hive-topn.jar;
 * SET hive.semantic.analyzer.hook=io.hivetopn.TopNHook;
 * </pre>
 */
public final class TopNHook extends AbstractSemanticAnalyzerHook {
  static {
    Preloading.ensure();
  }

  private static final Logger LOG = LoggerFactory.getLogger(TopNHook.class);

  /** Judged, and said, once for each load of the jar: a server's, or a connection's own. */
  private static final boolean FITS = fitsThisHive();

  /** A hook that is listed twice is called twice, with the same context. */
  private static final Set<HiveSemanticAnalyzerHookContext> PLANNED =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  /** Our settings as they were before an {@code EXECUTE}, or null for any other statement. */
  private @Nullable Map<String, String> beforeExecute;

  @Override
  public ASTNode preAnalyze(HiveSemanticAnalyzerHookContext context, ASTNode statement)
      throws SemanticException {
    beforeExecute = mentions(statement, "TOK_EXECUTE") ? Settings.allOf(context.getConf()) : null;
    // A limit that Hive answers without a plan gets its settings checked too.
    if (FITS && mentions(statement, "TOK_LIMIT")) {
      Settings unused = new Settings(context.getConf());
    }
    return statement;
  }

  @Override
  public void postAnalyze(HiveSemanticAnalyzerHookContext context, List<Task<?>> rootTasks)
      throws SemanticException {
    if (!FITS || !PLANNED.add(context)) {
      return;
    }
    HiveConf conf = (HiveConf) context.getConf();
    if (beforeExecute != null) {
      // Hive has just copied the settings of the PREPARE over those of the session.
      Settings.allOf(conf).keySet().forEach(conf::unset);
      beforeExecute.forEach(conf::set);
    }
    Settings settings = null;
    Rewrite rewrite;
    try {
      PlanGraph graph = new PlanGraph(rootTasks);
      if (!Planner.hasWork(graph)) {
        return;
      }
      settings = new Settings(conf);
      if (!settings.enabled) {
        return;
      }
      rewrite =
          settings.isDryRun
              ? Planner.plan(graph, Stream.empty(), conf, settings.options)
              : Planner.vectorizeAndPlan(rootTasks, graph, conf, settings.options);
    } catch (HiveException
        | IllegalAccessException
        | RuntimeException
        | LinkageError
        | StackOverflowError e) {
      if (settings == null && e instanceof SemanticException) {
        throw (SemanticException) e; // A bad setting. Hive's vectorizer throws these too.
      }
      String warning = "hive-topn could not plan this query, which runs as in stock Hive: " + e;
      LOG.warn(warning, e);
      SessionState.getConsole().printError("WARNING: " + warning);
      return;
    }
    String queryId = conf.get("hive.query.id");
    if (settings.isDryRun) {
      rewrite.dryRun(queryId);
    } else {
      rewrite.apply(rootTasks, queryId);
    }
  }

  private static boolean fitsThisHive() {
    String jar = "hive-topn " + TopNHook.class.getPackage().getImplementationVersion();
    String hive = HiveVersionInfo.getVersion();
    String obstacle;
    try {
      obstacle = HiveFit.obstacle(hive);
    } catch (RuntimeException | LinkageError e) {
      obstacle = "the check failed with " + e;
    }
    if (obstacle == null) {
      LOG.info("{} on Hive {}", jar, hive);
      return true;
    }
    // Goes to the log too.
    SessionState.getConsole()
        .printError(
            String.format(
                "WARNING: %s does not fit Hive %s, so queries run as in stock Hive: %s",
                jar, hive, obstacle));
    return false;
  }

  /** By name, because the numbers of tokens differ between versions of Hive. */
  private static boolean mentions(ASTNode statement, String token) {
    Deque<ASTNode> pending = new ArrayDeque<>(Collections.singleton(statement));
    while (!pending.isEmpty()) {
      ASTNode node = pending.pop();
      if (token.equals(node.getText())) {
        return true;
      }
      for (int i = 0; i < node.getChildCount(); i++) {
        pending.push((ASTNode) node.getChild(i));
      }
    }
    return false;
  }
}
