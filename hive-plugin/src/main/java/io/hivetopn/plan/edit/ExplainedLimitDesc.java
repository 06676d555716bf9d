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

  ExplainedLimitDesc(LimitDesc original, List<Note> notes) {
    this.notes = notes;
    Fields.copy(original, this);
  }

  @Explain(displayName = "hive-topn changed")
  public @Nullable String getHiveTopNChanged() {
    return Note.join(notes, Note.Topic.CHANGED);
  }
}
