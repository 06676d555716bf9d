package io.hivetopn.plan.rewrite;

import io.hivetopn.spec.ScanSpec;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.plan.MapWork;

/** Gives one scan our input formats, which apply the cutoffs of a sink or a filter. */
public final class ReadLess extends Edit {
  private final Operator<?> scan;
  private final List<Note> notes;
  private final Runnable replaceFormats;

  /**
   * For the only scan of a map vertex.
   *
   * @param combinesFiles whether Hive makes the splits without asking each partition's format
   */
  public ReadLess(
      MapWork work,
      Operator<?> scan,
      ScanSpec spec,
      boolean combinesFiles,
      List<Note> notes,
      Configuration conf) {
    this.scan = scan;
    this.notes = notes;
    replaceFormats = InputFormats.replacing(work, spec.toProperties(), combinesFiles, conf);
  }

  @Override
  void apply() {
    replaceFormats.run();
  }

  @Override
  List<Note> notes() {
    return notes;
  }

  @Override
  Operator<?> firstAffected() {
    return scan;
  }
}
