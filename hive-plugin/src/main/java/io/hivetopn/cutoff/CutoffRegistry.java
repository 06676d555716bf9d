package io.hivetopn.cutoff;

import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.llap.io.api.LlapProxy;
import org.apache.hadoop.hive.ql.exec.ObjectCacheFactory;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * Where the reader and the sink of a task, and the tasks of a JVM, find each other's cutoffs.
 * Whoever asks first creates the entry, since a task may open its first file before it starts its
 * operators. Hive's own cache for a vertex would not do: in local mode it lasts for one task.
 */
public final class CutoffRegistry {
  /** More queries than one JVM runs at a time. A query that is forgotten only prunes less. */
  private static final int MAX_QUERIES = 64;

  private static final CutoffRegistry OF_THIS_JVM = new CutoffRegistry(LlapProxy.isDaemon());

  /** Weak, so that an entry ends with the reader and the sink that hold it, even if they fail. */
  private final Map<String, WeakReference<TaskCutoffs>> tasks = new HashMap<>();

  /** No task knows that it is its query's last. The least recently used is first. */
  private final Map<String, Reference<QueryCutoffs>> queries = new LinkedHashMap<>();

  /**
   * A container keeps a query's cutoffs while it has the memory. An LLAP daemon runs for months, so
   * there only its cache for the query keeps them, which it drops when that ends or is cancelled.
   */
  private final boolean isDaemon;

  CutoffRegistry(boolean isDaemon) {
    this.isDaemon = isDaemon;
  }

  /** The cutoffs of an operator, in the attempt at a task that has this configuration. */
  public static TaskCutoffs find(CutoffId id, Configuration task) {
    // What cannot name its task shares nothing that holds for one task only.
    String attempt = task.get("mapreduce.task.attempt.id", UUID.randomUUID().toString());
    TaskCutoffs cutoffs = OF_THIS_JVM.find(id, attempt);
    if (OF_THIS_JVM.isDaemon && cutoffs.query != null) {
      keepUntilTheQueryEnds(cutoffs.query, id, task);
    }
    return cutoffs;
  }

  private static void keepUntilTheQueryEnds(QueryCutoffs cutoffs, CutoffId id, Configuration task) {
    try {
      ObjectCacheFactory.getCache(
              task,
              task.get("hive.query.id"),
              /* isPlanCache= */ false,
              /* llapCacheAlwaysEnabled= */ true)
          .retrieve(id.name, () -> cutoffs);
    } catch (HiveException e) {
      throw new IllegalStateException(e);
    }
  }

  synchronized TaskCutoffs find(CutoffId id, String attempt) {
    tasks.values().removeIf(task -> task.get() == null);
    String name = id.name + " " + attempt;
    TaskCutoffs task = valueOf(tasks.get(name));
    if (task == null || task.isClosed()) {
      QueryCutoffs query = id.scope == CutoffId.Scope.QUERY ? query(id.name) : null;
      dropIdleGroupsExcept(query);
      task = new TaskCutoffs(query);
      tasks.put(name, new WeakReference<>(task));
    }
    return task;
  }

  private QueryCutoffs query(String name) {
    QueryCutoffs known = valueOf(queries.remove(name));
    QueryCutoffs query = known == null ? new QueryCutoffs() : known;
    queries.put(name, isDaemon ? new WeakReference<>(query) : new SoftReference<>(query));
    if (queries.size() > MAX_QUERIES) {
      queries.remove(queries.keySet().iterator().next());
    }
    return query;
  }

  /** Each set can be half a task's budget, which a task that starts now has not allowed for. */
  private void dropIdleGroupsExcept(@Nullable QueryCutoffs kept) {
    for (Reference<QueryCutoffs> entry : queries.values()) {
      QueryCutoffs query = entry.get();
      if (query != null && query != kept) {
        query.idleGroups.clear();
      }
    }
  }

  private static <T> @Nullable T valueOf(@Nullable Reference<T> reference) {
    return reference == null ? null : reference.get();
  }
}
