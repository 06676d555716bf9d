package io.hivetopn.shell;

import java.io.IOException;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextInputFormat;

/** Stands in for the input format of a text partition. Its logic only makes the splits. */
public final class TopNTextFormat extends TextInputFormat {
  /** The job property that names the logic. */
  public static final String LOGIC = "hivetopn.scan.text";

  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    TextInputFormat hives = new TextInputFormat();
    hives.configure(job);
    return FormatLogic.around(hives, job.get(LOGIC)).getSplits(job, wanted);
  }
}
