package io.hivetopn.plan.edit;

import io.hivetopn.compat.Fields;
import java.util.List;
import org.apache.hadoop.hive.ql.plan.Explain;
import org.apache.hadoop.hive.ql.plan.Explain.Level;
import org.apache.hadoop.hive.ql.plan.LimitDesc;
import org.jspecify.annotations.Nullable;

/** Like {@link ExplainedSinkDesc}, for a limit, which may be in a plan without a sink. */
@Explain(
    displayName = "Limit",
    explainLevels = {Level.USER, Level.DEFAULT, Level.EXTENDED})
public final class ExplainedLimitDesc extends LimitDesc {
  private static final long serialVersionUID = 1L;

  private final transient List<Note> notes;
  private final boolean isJson;

  ExplainedLimitDesc(LimitDesc original, List<Note> notes, boolean isJson) {
    this.notes = notes;
    this.isJson = isJson;
    Fields.copy(original, this);
  }

  @Explain(displayName = "hive-topn changed")
  public @Nullable String getHiveTopNChanged() {
    return Note.join(notes, Note.Topic.CHANGED);
  }

  @Explain(displayName = "hive-topn effects")
  public @Nullable String getHiveTopNEffects() {
    return Note.effects(notes, isJson);
  }
}
