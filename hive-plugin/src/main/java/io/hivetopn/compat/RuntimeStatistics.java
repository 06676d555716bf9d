package io.hivetopn.compat;

import java.util.Iterator;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.optimizer.signature.OpTreeSignature;
import org.apache.hadoop.hive.ql.plan.mapper.PlanMapper;
import org.apache.hadoop.hive.ql.stats.OperatorStats;
import org.jspecify.annotations.Nullable;

/**
 * Hive's memory of how many rows each operator gave. It fills that from the counters of a query
 * that runs out of memory, or of any query if so configured, and plans later queries with it.
 */
public final class RuntimeStatistics {
  private static final @Nullable Class<?> MARKER =
      Stream.of(OperatorStats.class.getClasses())
          .filter(type -> type.getSimpleName().equals("IncorrectRuntimeStatsMarker"))
          .findAny()
          .orElse(null);

  private RuntimeStatistics() {}

  /** Keeps Hive from learning the operator's row count. The task must have been started. */
  public static void ignore(Operator<?> operator, Task<?> task)
      throws ReflectiveOperationException {
    PlanMapper mapper = Getters.context(task).getPlanMapper();
    if (MARKER != null) {
      mapper.link(operator, MARKER.getConstructor().newInstance());
      return;
    }
    // Hive 3.1 has no marker, but stores no count of an operator that lacks a signature.
    Object marker = new Object();
    mapper.link(operator, marker);

    for (Iterator<PlanMapper.EquivGroup> groups = mapper.iterateGroups(); groups.hasNext(); ) {
      Set<?> members = (Set<?>) Fields.EQUIVALENTS.get(groups.next());
      if (members.contains(marker)) {
        members.removeIf(OpTreeSignature.class::isInstance);
      }
    }
  }
}
