package io.hivetopn.compat;

import java.lang.reflect.Field;
import java.util.Iterator;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.optimizer.signature.OpTreeSignature;
import org.apache.hadoop.hive.ql.plan.mapper.PlanMapper;

/**
 * Hive's memory of how many rows each operator gave. It fills that from the counters of a query
 * that runs out of memory, or of any query if so configured, and plans later queries with it.
 */
public final class RuntimeStatistics {
  private static final String MARKER =
      "org.apache.hadoop.hive.ql.stats.OperatorStats$IncorrectRuntimeStatsMarker";

  private RuntimeStatistics() {}

  /** Keeps Hive from learning the operator's row count. The task must have been started. */
  public static void ignore(Operator<?> operator, Task<?> task)
      throws ReflectiveOperationException {
    PlanMapper mapper = Getters.context(task).getPlanMapper();
    if (!Features.isHive3()) {
      mapper.link(operator, Class.forName(MARKER).getConstructor().newInstance());
      return;
    }
    // Hive 3.1 has no marker, but stores no count of an operator that lacks a signature.
    Object marker = new Object();
    mapper.link(operator, marker);
    Field field = PlanMapper.EquivGroup.class.getDeclaredField("members");
    field.setAccessible(true);
    for (Iterator<PlanMapper.EquivGroup> groups = mapper.iterateGroups(); groups.hasNext(); ) {
      Set<?> members = (Set<?>) field.get(groups.next());
      if (members.contains(marker)) {
        members.removeIf(OpTreeSignature.class::isInstance);
      }
    }
  }
}
