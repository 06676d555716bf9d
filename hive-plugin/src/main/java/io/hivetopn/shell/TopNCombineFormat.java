package io.hivetopn.shell;

import java.io.IOException;
import org.apache.hadoop.hive.common.JavaUtils;
import org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** Stands in for the input format of a whole MapReduce job. */
public final class TopNCombineFormat
    extends CombineHiveInputFormat<WritableComparable<?>, Writable> {
  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) throws IOException {
    return logic().getSplits(job, wanted);
  }

  @Override
  public RecordReader<WritableComparable<?>, Writable> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    return logic().getRecordReader(split, job, reporter);
  }

  @SuppressWarnings("unchecked") // The logic implements it.
  private static InputFormat<WritableComparable<?>, Writable> logic() throws IOException {
    try {
      Class<?> loaded = JavaUtils.loadClass("io.hivetopn.scan.combine.CombinedScan");
      return (InputFormat<WritableComparable<?>, Writable>) loaded.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IOException("hive-topn could not start in this process", e);
    }
  }
}
