package io.hivetopn.plan;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.Explain.Level;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.jspecify.annotations.Nullable;

/** Internal. A sink's descriptor with our lines added, for plans that are printed and never run. */
@Explain(
    displayName = "Reduce Output Operator",
    explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
public final class ExplainedSinkDesc extends ReduceSinkDesc {
  private static final long serialVersionUID = 1L;

  private final String pruning;
  private final @Nullable String scanPruning;

  /** Copies field by field, because Hive's {@code clone} leaves some out. */
  ExplainedSinkDesc(ReduceSinkDesc original, String pruning, @Nullable String scanPruning) {
    this.pruning = pruning;
    this.scanPruning = scanPruning;
    for (Class<?> type = ReduceSinkDesc.class; type != Object.class; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          copy(field, original);
        }
      }
    }
  }

  @Explain(
      displayName = "hive-topn",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public String getPruning() {
    return pruning;
  }

  @Explain(
      displayName = "hive-topn scan",
      explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
  public @Nullable String getScanPruning() {
    return scanPruning;
  }

  private void copy(Field field, ReduceSinkDesc original) {
    try {
      field.setAccessible(true);
      field.set(this, field.get(original));
    } catch (IllegalAccessException e) {
      throw new LinkageError(field.toString(), e);
    }
  }
}
