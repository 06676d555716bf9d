package io.hivetopn.shell;

import java.io.IOException;
import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** Stands in for the input format of a text partition. */
public final class TopNTextFormat implements InputFormat<Object, Text> {
  /** The job property that names the logic. */
  public static final String LOGIC = "hivetopn.scan.text";

  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    return logic(job).getSplits(job, wanted);
  }

  @Override
  public RecordReader<Object, Text> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    return logic(job).getRecordReader(split, job, reporter);
  }

  @SuppressWarnings("unchecked") // The logic implements it.
  private static InputFormat<Object, Text> logic(JobConf job) throws IOException {
    try {
      return (InputFormat<Object, Text>)
          JavaUtils.loadClass(job.get(LOGIC)).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IOException("hive-topn could not start in this process", e);
    }
  }
}
