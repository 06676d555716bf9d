package io.hivetopn.plan.edit;

import io.hivetopn.compat.Fields;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.Explain.Level;
import org.apache.hadoop.hive.ql.plan.ReduceSinkDesc;
import org.jspecify.annotations.Nullable;

/**
 * A sink's descriptor with our lines added, for plans that are printed and never run. Hive prints
 * them in the order of their getters' names.
 */
@Explain(
    displayName = "Reduce Output Operator",
    explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
public final class ExplainedSinkDesc extends ReduceSinkDesc {
  private static final long serialVersionUID = 1L;

  private final transient List<Note> notes;
  private final boolean isJson;

  ExplainedSinkDesc(ReduceSinkDesc original, List<Note> notes, boolean isJson) {
    this.notes = notes;
    this.isJson = isJson;
    // Hive's clone would leave some fields out.
    Fields.copy(original, this);
  }

  @Explain(displayName = "hive-topn")
  public @Nullable String getHiveTopN() {
    return Note.join(notes, Note.Topic.PRUNED, Note.Topic.NOT_PRUNED);
  }

  @Explain(displayName = "hive-topn filter")
  public @Nullable String getHiveTopNAsFilter() {
    return Note.join(notes, Note.Topic.FILTER, Note.Topic.NO_FILTER);
  }

  @Explain(displayName = "hive-topn first pass")
  public @Nullable String getHiveTopNAsFirstPass() {
    return Note.join(notes, Note.Topic.FIRST_PASS);
  }

  @Explain(displayName = "hive-topn vectorized")
  public @Nullable String getHiveTopNAsVectorized() {
    return Note.join(notes, Note.Topic.VECTORIZED);
  }

  @Explain(displayName = "hive-topn scan")
  public @Nullable String getHiveTopNAtScan() {
    return Note.join(notes, Note.Topic.SCAN);
  }

  @Explain(displayName = "hive-topn skip")
  public @Nullable String getHiveTopNAtZones() {
    return Note.join(notes, Note.Topic.SKIP, Note.Topic.BEST_FIRST);
  }

  @Explain(displayName = "hive-topn carry")
  public @Nullable String getHiveTopNCarry() {
    return Note.join(notes, Note.Topic.CARRY);
  }

  @Explain(displayName = "hive-topn changed")
  public @Nullable String getHiveTopNChanged() {
    return Note.join(notes, Note.Topic.CHANGED);
  }

  @Explain(displayName = "hive-topn removed")
  public @Nullable String getHiveTopNRemoved() {
    return Note.join(notes, Note.Topic.REMOVED);
  }

  @Explain(displayName = "hive-topn replaced")
  public @Nullable String getHiveTopNReplaced() {
    return Note.join(notes, Note.Topic.REPLACED);
  }

  @Explain(displayName = "hive-topn counters")
  public @Nullable String getHiveTopNCounters() {
    return Note.join(notes, Note.Topic.COUNTERS);
  }

  @Explain(displayName = "hive-topn blocks")
  public @Nullable String getHiveTopNAsInBlocks() {
    return Note.join(notes, Note.Topic.BLOCKS);
  }

  @Explain(displayName = "hive-topn effects")
  public @Nullable String getHiveTopNEffects() {
    return Note.effects(notes, isJson);
  }
}
